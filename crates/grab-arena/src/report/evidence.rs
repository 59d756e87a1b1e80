//! What ratings and intervals rest on: games by whole maps, where a map that repeats a game is nothing new.

use std::collections::BTreeMap;

use grab_game::MAX_PLAYERS;

use crate::Measure;
use crate::repeats::{Fingerprint, Repeats};
use crate::result::{GameResult, winner_of};
use crate::settings::Settings;
use crate::stats::{Duels, Proportion};

/// The little that is kept of a game until its map can be counted.
struct Placing {
    number: u64,
    /// Its own map, or the earlier one that its map repeats.
    original_map: u64,
    fingerprint: Fingerprint,
    robots: [u8; MAX_PLAYERS],
    ranks: [u8; MAX_PLAYERS],
}

/// Takes games in any order, and counts each map as soon as it can.
pub(super) struct Collector {
    can_repeat: bool,
    /// The games of maps that are not complete yet.
    open_maps: BTreeMap<u64, Vec<Placing>>,
    /// Where games can repeat, all are held to the end: which map came first is known only then.
    held: Vec<Placing>,
    evidence: Evidence,
}

pub(super) struct Evidence {
    seats: usize,
    games_per_map: u64,
    pub(super) maps: u64,
    pub(super) repeated_maps: u64,
    /// For each robot.
    pub(super) wins: Vec<Proportion>,
    by_wins: Duels,
    by_rank: Duels,
}

impl Collector {
    pub(super) fn new(settings: &Settings) -> Self {
        let robots = settings.robots.len();
        Self {
            can_repeat: Repeats::are_possible(settings),
            open_maps: BTreeMap::new(),
            held: Vec::new(),
            evidence: Evidence {
                seats: settings.seats,
                games_per_map: settings.games_per_map(),
                maps: 0,
                repeated_maps: 0,
                wins: vec![Proportion::default(); robots],
                by_wins: Duels::new(robots, Measure::Wins),
                by_rank: Duels::new(robots, Measure::Rank),
            },
        }
    }

    pub(super) fn add(&mut self, game: &GameResult) {
        let games_per_map = self.evidence.games_per_map;
        let map = game.number / games_per_map;
        let placing = Placing {
            number: game.number,
            original_map: map,
            fingerprint: Fingerprint::of(game),
            robots: padded(&game.robots),
            ranks: padded(&game.ranks),
        };
        if self.can_repeat {
            self.held.push(placing);
            return;
        }
        let games = self.open_maps.entry(map).or_default();
        games.push(placing);
        if games.len() as u64 == games_per_map {
            self.evidence.maps += 1;
            self.evidence.add_map(games);
            self.open_maps.remove(&map);
        }
    }

    pub(super) fn finish(self) -> Evidence {
        let mut evidence = self.evidence;
        for games in self.open_maps.values() {
            evidence.maps += 1;
            evidence.add_map(games);
        }

        let mut held = self.held;
        let mut repeats = Repeats::default();
        held.sort_unstable_by_key(|game| game.number);
        for games in held.chunk_by_mut(|a, b| a.original_map == b.original_map) {
            evidence.maps += 1;
            let fingerprints = games.iter().map(|game| game.fingerprint);
            if let Some(original) = repeats.find_or_add(games[0].original_map, fingerprints) {
                evidence.repeated_maps += 1;
                for game in games {
                    game.original_map = original;
                }
            }
        }
        held.sort_unstable_by_key(|game| game.original_map);
        for games in held.chunk_by(|a, b| a.original_map == b.original_map) {
            evidence.add_map(games);
        }
        evidence
    }
}

impl Evidence {
    /// Adds the games of a map together with those of all maps that repeat it. For the win rates they are one sample,
    /// and the ratings leave the repeats out.
    fn add_map(&mut self, games: &[Placing]) {
        for (robot, proportion) in (0..).zip(&mut self.wins) {
            let mut played = 0;
            let mut won = 0;
            for game in games {
                if game.robots[..self.seats].contains(&robot) {
                    let winner = winner_of(&game.ranks[..self.seats]);
                    played += 1;
                    if winner.is_some_and(|seat| game.robots[seat] == robot) {
                        won += 1;
                    }
                }
            }
            proportion.add_map(won, played);
        }
        for game in games {
            let map = game.number / self.games_per_map;
            if map == game.original_map {
                let robots = &game.robots[..self.seats];
                let ranks = &game.ranks[..self.seats];
                self.by_wins.add_game(map, robots, ranks);
                self.by_rank.add_game(map, robots, ranks);
            }
        }
    }

    pub(super) fn duels(&self, measure: Measure) -> &Duels {
        match measure {
            Measure::Wins => &self.by_wins,
            Measure::Rank => &self.by_rank,
        }
    }
}

fn padded(seats: &[u8]) -> [u8; MAX_PLAYERS] {
    let mut all = [0; MAX_PLAYERS];
    all[..seats.len()].copy_from_slice(seats);
    all
}

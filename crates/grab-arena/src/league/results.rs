//! Adds up a league's games, batch by batch.

use grab_game::text::plain;
use grab_match::{FaultKind, STRIKES};

use super::logs::{BATCH_NUMBERS, LoggedBatch, ReadLog};
use crate::Measure;
use crate::repeats::{Fingerprint, Repeats};
use crate::report::RobotTally;
use crate::result::{GameResult, SeatFaults};
use crate::stats::{Duels, Proportion};

/// The most notes about damaged logs. The others are only counted.
const MOST_NOTES: usize = 5;

pub(super) struct Results {
    pub(super) games: u64,
    pub(super) maps: u64,
    pub(super) repeated_maps: u64,
    pub(super) moves: u64,
    /// The games that do not count, since one of their entries has been removed from the league's file.
    pub(super) orphans: u64,
    pub(super) rows: Vec<RowResults>,
    pub(super) duels: Duels,
    pub(super) notes: Vec<String>,
    pub(super) further_notes: u64,
    repeats: Repeats,
}

/// The results of one version of an entry.
#[derive(Clone, Default)]
pub(super) struct RowResults {
    pub(super) games: u64,
    pub(super) wins: u64,
    /// The games in which it [broke down](breakdowns).
    pub(super) failed: u64,
    pub(super) latest_win: Option<u64>,
    /// Its wins on the maps that were no repeats.
    pub(super) evidence: Proportion,
    pub(super) tally: RobotTally,
}

impl Results {
    pub(super) fn new(rows: usize, by: Measure) -> Self {
        let mut results = Self {
            games: 0,
            maps: 0,
            repeated_maps: 0,
            moves: 0,
            orphans: 0,
            rows: Vec::new(),
            duels: Duels::new(0, by),
            notes: Vec::new(),
            further_notes: 0,
            repeats: Repeats::default(),
        };
        results.grow_to(rows);
        results
    }

    /// Makes room for entries that have come later.
    pub(super) fn grow_to(&mut self, rows: usize) {
        self.duels.grow_to(rows);
        self.rows.resize_with(rows, RowResults::default);
        for row in &mut self.rows {
            row.tally.grow_to(rows);
        }
    }

    pub(super) fn add(&mut self, log: ReadLog) {
        match log {
            Ok(Some(batch)) => self.add_batch(batch),
            Ok(None) => {}
            Err(cause) => self.note(&format!("A log's games are left out: {cause}.")),
        }
    }

    fn add_batch(&mut self, batch: LoggedBatch) {
        let LoggedBatch {
            batch,
            settings,
            rows,
            mut games,
            damage,
        } = batch;
        if let Some(damage) = damage {
            self.note(&damage);
        }
        let logged = games.len();
        let is_listed = |&robot: &u8| rows[usize::from(robot)].is_some();
        games.retain(|game| game.robots.iter().all(is_listed));
        self.orphans += (logged - games.len()) as u64;

        let rows = Vec::from_iter(rows.iter().map(|row| row.unwrap_or_default()));
        let can_repeat = Repeats::are_possible(&settings);
        let per_map = settings.games_per_map();
        for games in games.chunk_by_mut(|a, b| a.number / per_map == b.number / per_map) {
            for game in games.iter_mut() {
                game.number += u64::from(batch) * BATCH_NUMBERS;
            }
            self.add_map(games, &rows, can_repeat);
        }
    }

    /// `rows` has the row of each of the log's robots.
    fn add_map(&mut self, games: &[GameResult], rows: &[usize], can_repeat: bool) {
        let map = self.maps;
        self.maps += 1;
        let fingerprints = games.iter().map(|game| Fingerprint::in_rows(game, rows));
        let is_repeat = can_repeat && self.repeats.find_or_add(map, fingerprints).is_some();
        if is_repeat {
            self.repeated_maps += 1;
        }

        let mut seated = Vec::new();
        for game in games {
            self.games += 1;
            self.moves += u64::from(game.moves);
            seated.clear();
            seated.extend(game.robots.iter().map(|&robot| rows[usize::from(robot)]));
            if !is_repeat {
                self.duels.add_game(map, &seated, &game.ranks);
            }
            for (robot, _) in breakdowns(game) {
                self.rows[rows[usize::from(robot)]].failed += 1;
            }
        }

        let mut robots = Vec::from_iter(games.iter().flat_map(|game| &game.robots).copied());
        robots.sort_unstable();
        robots.dedup();
        for robot in robots {
            let row = &mut self.rows[rows[usize::from(robot)]];
            let games_before = row.games;
            let wins_before = row.wins;
            for game in games {
                row.add(game, robot, map, rows);
            }
            if !is_repeat {
                row.evidence
                    .add_map(row.wins - wins_before, row.games - games_before);
            }
        }
    }

    fn note(&mut self, note: &str) {
        if self.notes.len() < MOST_NOTES {
            self.notes.push(plain(note, 600));
        } else {
            self.further_notes += 1;
        }
    }
}

impl RowResults {
    fn add(&mut self, game: &GameResult, robot: u8, map: u64, rows: &[usize]) {
        let seats = game.seats_of(robot.into());
        let Some(best) = seats.min_by_key(|&seat| game.ranks[seat]) else {
            return;
        };
        self.games += 1;
        if game.winner() == Some(best) {
            self.wins += 1;
            self.latest_win = Some(game.number);
        }
        self.tally
            .add(game, best, map, 0, |rival| rows[usize::from(rival)]);
    }
}

/// The robots that broke down in a game, each with a fault that shows how. To break down is to be benched, or to make
/// no legal move at all.
pub(super) fn breakdowns(game: &GameResult) -> Vec<(u8, &SeatFaults)> {
    let mut found = Vec::<(u8, &SeatFaults)>::new();
    for faults in &game.faults {
        let seat = usize::from(faults.seat);
        let count = |is_counted: fn(FaultKind) -> bool| -> u64 {
            let own = game.faults.iter().filter(|it| it.seat == faults.seat);
            let counted = own.filter(|it| is_counted(it.kind));
            counted.map(|it| u64::from(it.count)).sum()
        };
        let is_benched = count(FaultKind::is_strike) >= STRIKES.into();
        let never_moved = count(|_| true) >= game.asked[seat].into();
        let robot = game.robots[seat];
        if (is_benched || never_moved) && found.iter().all(|&(known, _)| known != robot) {
            found.push((robot, faults));
        }
    }
    found
}

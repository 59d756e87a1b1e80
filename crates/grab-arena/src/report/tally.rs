//! Adds games up, in any order and in memory that does not grow with their number.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use grab_game::text::plain;

use super::breakdown::{Breakdowns, Lengths};
use super::{FaultCount, Loss, Numbers, Report, Standing, text, watch};
use crate::result::{GameResult, SeatFaults};
use crate::settings::Settings;
use crate::stats::{Duels, Proportion};

const LOSSES_KEPT: usize = 3;
/// This many different games show that the robots do not just repeat themselves.
const VARIETY: usize = 500;

pub(crate) struct Tally {
    games_per_map: u64,
    games: u64,
    maps: u64,
    moves: u64,
    adjudicated: u64,
    draws: u64,
    robots: Vec<Account>,
    /// The maps of which some games are still to come.
    open_maps: BTreeMap<u64, OpenMap>,
    duels: Duels,
    breakdowns: Breakdowns,
    lengths: Lengths,
    hashes: BTreeSet<String>,
}

#[derive(Default)]
struct OpenMap {
    games: u64,
    /// Each robot's wins and games.
    robots: BTreeMap<usize, (u64, u64)>,
}

#[derive(Clone, Default)]
struct Account {
    wins: Proportion,
    conquests: u64,
    draws: u64,
    seats: u64,
    ranks: u64,
    asked: u64,
    nanoseconds: u128,
    faults: Vec<FaultCount>,
    losses: Vec<Lost>,
}

/// A loss, with what it takes to watch it.
#[derive(Clone)]
struct Lost {
    loss: Loss,
    map: u64,
    robots: Vec<u8>,
    file: usize,
}

impl Tally {
    pub(crate) fn new(settings: &Settings) -> Self {
        let robots = settings.robots.len();
        Self {
            games_per_map: settings.games_per_map(),
            games: 0,
            maps: 0,
            moves: 0,
            adjudicated: 0,
            draws: 0,
            robots: vec![Account::default(); robots],
            open_maps: BTreeMap::new(),
            duels: Duels::new(robots),
            breakdowns: Breakdowns::new(settings),
            lengths: Lengths::default(),
            hashes: BTreeSet::new(),
        }
    }

    /// Adds a checked game that is not yet in the tally. `file` is the index of its log.
    pub(crate) fn add(&mut self, game: &GameResult, file: usize) {
        let (map, winner) = (game.number / self.games_per_map, game.winner());
        self.games += 1;
        self.moves += u64::from(game.moves);
        self.adjudicated += u64::from(game.adjudicated);
        self.draws += u64::from(winner.is_none());
        self.duels.add_game(map, &game.robots, &game.ranks);
        self.breakdowns.add(game);
        self.lengths.add(game.rounds);
        if self.hashes.len() < VARIETY {
            self.hashes.insert(plain(&game.hash, 16));
        }
        let open = self.open_maps.entry(map).or_default();
        for (robot, account) in self.robots.iter_mut().enumerate() {
            let Some(best) = game.seats_of(robot).min_by_key(|&seat| game.ranks[seat]) else {
                continue;
            };
            account.add(game, best, (map, file));
            let (wins, games) = open.robots.entry(robot).or_default();
            (*wins, *games) = (*wins + u64::from(winner == Some(best)), *games + 1);
        }
        open.games += 1;
        if open.games == self.games_per_map {
            self.close(map);
        }
    }

    fn close(&mut self, map: u64) {
        self.maps += 1;
        for (robot, (wins, games)) in self.open_maps.remove(&map).unwrap_or_default().robots {
            self.robots[robot].wins.add_map(wins, games);
        }
    }

    pub(crate) fn report(mut self, settings: &Settings, logs: &[PathBuf]) -> Report {
        while let Some(&map) = self.open_maps.keys().next() {
            self.close(map);
        }
        Report {
            game: settings.game,
            seed: settings.seed,
            seats: settings.seats,
            random_options: settings.random_options,
            options: settings
                .options
                .iter()
                .map(|(name, value)| (plain(name, 40), plain(value, 40)))
                .collect(),
            games: self.games,
            maps: self.maps,
            moves: self.moves,
            adjudicated: self.adjudicated,
            draws: self.draws,
            robots: self.standings(settings, logs),
            lengths: self.lengths.bins(),
            missing: Numbers::default(),
            doubled: Numbers::default(),
            notes: self.notes(settings),
            breakdowns: self.breakdowns.finish(),
        }
    }

    fn standings(&self, settings: &Settings, logs: &[PathBuf]) -> Vec<Standing> {
        let ratings = self.duels.ratings();
        let standing = |(index, account): (usize, &Account)| {
            let Account {
                wins,
                conquests,
                draws,
                seats,
                ranks,
                asked,
                nanoseconds,
                ..
            } = *account;
            let mean = |sum: f64, count: u64| (count > 0).then(|| sum / count as f64);
            let against = Vec::from_iter(
                (0..self.robots.len()).map(|other| self.duels.between(index, other)),
            );
            let has_met_another = against.iter().any(|duel| duel.share().is_some());
            // To a tenth of a point, which hides the last bits in which one machine's `exp` differs from another's.
            let rated = |points: f64| has_met_another.then(|| (points * 10.0).round() / 10.0 + 0.0);
            let watchable = |Lost {
                                 loss, robots, file, ..
                             }: &Lost| {
                let command = logs
                    .get(*file)
                    .map(|log| watch::command(settings, log, loss.game, robots));
                Loss {
                    command,
                    ..loss.clone()
                }
            };
            let mut fault_kinds = account.faults.clone();
            fault_kinds.sort_by_key(|faults| faults.kind as u8);
            Standing {
                name: settings.robots[index].label.clone(),
                games: wins.games,
                wins: wins.wins,
                conquests,
                draws,
                faults: fault_kinds
                    .iter()
                    .map(|faults| faults.count)
                    .fold(0, u64::saturating_add),
                win_rate: wins.rate(),
                win_rate_interval: wins.interval(),
                par: mean(seats as f64, wins.games * settings.seats as u64),
                mean_rank: mean(ranks as f64, seats),
                rating: rated(ratings[index].points),
                rating_margin: rated(ratings[index].margin),
                seconds_per_move: mean(nanoseconds as f64 / 1e9, asked),
                against,
                fault_kinds,
                worst_losses: account.losses.iter().map(watchable).collect(),
            }
        };
        self.robots.iter().enumerate().map(standing).collect()
    }

    fn notes(&self, settings: &Settings) -> Vec<String> {
        let (different, cycle) = (self.hashes.len() as u64, settings.cycle());
        let repeats = (self.hashes.len() < VARIETY && 2 * different < self.maps).then(|| {
            format!(
                "The robots repeat themselves: there was no more than {} in all, so the intervals are too narrow. Try \
                 --random-options, or let a robot draw from its seed.",
                text::counted(different, "different game")
            )
        });
        // With many cycles, a part of one hardly shows.
        let is_uneven = !settings.games.is_multiple_of(cycle)
            && settings.games / cycle < 20
            && !settings.sequential;
        let uneven = (is_uneven && self.robots.len() > 1)
            .then(|| format!("Seats and opponents are shared out exactly only if --games is a multiple of {cycle}."));
        repeats.into_iter().chain(uneven).collect()
    }
}

impl Account {
    /// Adds a game in which `best` was this robot's best seat. `source` is its map and its log.
    fn add(&mut self, game: &GameResult, best: usize, source: (u64, usize)) {
        let robot = game.robots[best];
        for seat in game.seats_of(robot.into()) {
            self.seats += 1;
            self.ranks += u64::from(game.ranks[seat]);
            self.asked += u64::from(game.asked[seat]);
            self.nanoseconds += u128::from(game.nanoseconds[seat]);
        }
        for faults in game
            .faults
            .iter()
            .filter(|faults| game.robots[usize::from(faults.seat)] == robot)
        {
            self.add_faults(faults, game.number);
        }
        match (game.ranks[best], game.winner()) {
            (1, Some(_)) => self.conquests += u64::from(!game.adjudicated),
            (1, None) => self.draws += 1,
            _ => self.add_loss(game, best, source),
        }
    }

    fn add_faults(&mut self, faults: &SeatFaults, game: u64) {
        let (kind, count, cause) = (faults.kind, faults.count.into(), || {
            plain(&faults.cause, 200)
        });
        let Some(known) = self.faults.iter_mut().find(|known| known.kind == kind) else {
            return self.faults.push(FaultCount {
                kind,
                count,
                game,
                cause: cause(),
            });
        };
        known.count = known.count.saturating_add(count);
        if game < known.game {
            (known.game, known.cause) = (game, cause());
        }
    }

    /// Only the worst loss on each map is kept, since the others are much alike.
    fn add_loss(&mut self, game: &GameResult, seat: usize, (map, file): (u64, usize)) {
        let (rank, score, best_score) = (
            game.ranks[seat],
            game.score[seat],
            game.score.iter().copied().max(),
        );
        let best_score = best_score.unwrap_or(score);
        let loss = Loss {
            game: game.number,
            seat,
            rank,
            score,
            best_score,
            rounds: game.rounds,
            command: None,
        };
        let place = self
            .losses
            .partition_point(|known| mildness(&known.loss) < mildness(&loss));
        if place < LOSSES_KEPT && self.losses[..place].iter().all(|worse| worse.map != map) {
            self.losses.retain(|milder| milder.map != map);
            self.losses.insert(
                place,
                Lost {
                    loss,
                    map,
                    robots: game.robots.clone(),
                    file,
                },
            );
            self.losses.truncate(LOSSES_KEPT);
        }
    }
}

/// The worst loss has the lowest place, then the widest gap to the best score in per cent, then the earliest end.
fn mildness(loss: &Loss) -> impl Ord + use<> {
    let (own, best) = (loss.score as f64, loss.best_score as f64);
    let gap = 100.0 * (best - own) / (best.abs() + own.abs() + 1.0);
    (
        Reverse(loss.rank),
        Reverse(gap as u8),
        loss.rounds,
        loss.game,
    )
}

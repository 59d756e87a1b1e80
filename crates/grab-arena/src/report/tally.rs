//! Adds games up, in any order.

use std::cmp::{Ordering, Reverse};
use std::path::PathBuf;

use grab_game::text::plain;

use super::breakdown::{Breakdowns, Lengths};
use super::data::{Duel, FaultCount, Loss, Numbers, Report, Standing};
use super::evidence::{Collector, Evidence};
use super::watch;
use crate::Measure;
use crate::result::{GameResult, SeatFaults};
use crate::settings::Settings;
use crate::stats::{Rating, Stop};

const LOSSES_KEPT: usize = 3;

pub(crate) struct Tally {
    games_per_map: u64,
    games: u64,
    moves: u64,
    adjudicated: u64,
    draws: u64,
    robots: Vec<RobotTally>,
    collector: Collector,
    breakdowns: Breakdowns,
    lengths: Lengths,
}

#[derive(Clone, Default)]
pub(crate) struct RobotTally {
    conquests: u64,
    draws: u64,
    seats: u64,
    ranks: u64,
    asked: u64,
    nanoseconds: u128,
    /// For each robot.
    against: Vec<Duel>,
    faults: Vec<FaultCount>,
    losses: Vec<KeptLoss>,
}

/// A loss, with what it takes to watch it.
#[derive(Clone)]
struct KeptLoss {
    loss: Loss,
    map: u64,
    robots: Vec<u8>,
    file: usize,
}

impl Tally {
    pub(crate) fn new(settings: &Settings) -> Self {
        let robots = settings.robots.len();
        let tally = RobotTally {
            against: vec![Duel::default(); robots],
            ..RobotTally::default()
        };
        Self {
            games_per_map: settings.games_per_map(),
            games: 0,
            moves: 0,
            adjudicated: 0,
            draws: 0,
            robots: vec![tally; robots],
            collector: Collector::new(settings),
            breakdowns: Breakdowns::new(settings),
            lengths: Lengths::default(),
        }
    }

    /// Adds a checked game that is not yet in the tally. `file` is the index of its log.
    pub(crate) fn add(&mut self, game: &GameResult, file: usize) {
        let map = game.number / self.games_per_map;
        self.games += 1;
        self.moves += u64::from(game.moves);
        if game.adjudicated {
            self.adjudicated += 1;
        }
        if game.winner().is_none() {
            self.draws += 1;
        }
        self.collector.add(game);
        self.breakdowns.add(game);
        self.lengths.add(game.rounds);
        for (robot, tally) in self.robots.iter_mut().enumerate() {
            if let Some(best) = game.seats_of(robot).min_by_key(|&seat| game.ranks[seat]) {
                tally.add(game, best, map, file, usize::from);
            }
        }
    }

    pub(crate) fn report(self, settings: &Settings, by: Measure, logs: &[PathBuf]) -> Report {
        let evidence = self.collector.finish();
        let mut report = Report {
            game: settings.game,
            seed: settings.seed,
            seats: settings.seats,
            random_options: settings.random_options,
            options: settings
                .options
                .iter()
                .map(|(name, value)| (plain(name, 40), plain(value, 40)))
                .collect(),
            openings: settings.openings,
            by,
            games: self.games,
            maps: evidence.maps,
            repeated_maps: evidence.repeated_maps,
            moves: self.moves,
            adjudicated: self.adjudicated,
            draws: self.draws,
            robots: standings(self.robots, &evidence, settings, by, logs),
            lengths: self.lengths.bins(),
            missing: Numbers::default(),
            doubled: Numbers::default(),
            notes: Vec::new(),
            breakdowns: self.breakdowns.finish(),
        };
        let decided = report.decided_share();
        for par in report.robots.iter_mut().flat_map(|robot| &mut robot.par) {
            *par *= decided;
        }
        report.add_notes(settings, &evidence.duels(by.other()).points());
        report
    }
}

impl Report {
    /// The share of the games that somebody has won.
    pub(super) fn decided_share(&self) -> f64 {
        1.0 - self.draws as f64 / self.games.max(1) as f64
    }
}

fn standings(
    tallies: Vec<RobotTally>,
    evidence: &Evidence,
    settings: &Settings,
    by: Measure,
    logs: &[PathBuf],
) -> Vec<Standing> {
    let stop = if settings.sequential {
        Stop::OnResults
    } else {
        Stop::Planned
    };
    let ratings = evidence.duels(by).ratings(stop);
    let mut standings = Vec::new();
    for (index, mut tally) in tallies.into_iter().enumerate() {
        for kept in &mut tally.losses {
            let command =
                |log: &PathBuf| watch::command(settings, log, kept.loss.game, &kept.robots);
            kept.loss.command = logs.get(kept.file).map(command);
        }
        let wins = evidence.wins[index];
        standings.push(tally.standing(
            settings.robots[index].label.clone(),
            wins.games,
            wins.wins,
            wins.interval(stop),
            ratings[index],
            settings.seats,
        ));
    }
    standings
}

impl RobotTally {
    /// Makes room for this many rivals, itself included.
    pub(crate) fn grow_to(&mut self, robots: usize) {
        self.against.resize(robots, Duel::default());
    }

    /// Its row of a table, where each game has this many `seats`.
    pub(crate) fn standing(
        mut self,
        name: String,
        games: u64,
        wins: u64,
        win_rate_interval: [f64; 2],
        rating: Rating,
        seats: usize,
    ) -> Standing {
        let mean = |sum: f64, count: u64| (count > 0).then(|| sum / count as f64);
        let has_met_another = self.against.iter().any(|duel| duel.share().is_some());
        // To a tenth of a point, which hides the last bits in which one machine's `exp` differs from another's.
        // Adding 0 turns -0 into 0.
        let rated = |points: f64| has_met_another.then(|| (points * 10.0).round() / 10.0 + 0.0);
        self.faults.sort_by_key(|faults| faults.kind as u8);
        let fault_counts = self.faults.iter().map(|faults| faults.count);
        Standing {
            name,
            games,
            wins,
            conquests: self.conquests,
            draws: self.draws,
            faults: fault_counts.fold(0, u64::saturating_add),
            win_rate: mean(wins as f64, games),
            win_rate_interval,
            par: mean(self.seats as f64, games * seats as u64),
            mean_rank: mean(self.ranks as f64, self.seats),
            rating: rated(rating.points),
            rating_margin: rated(rating.margin),
            seconds_per_move: mean(self.nanoseconds as f64 / 1e9, self.asked),
            against: self.against,
            fault_kinds: self.faults,
            worst_losses: self.losses.into_iter().map(|kept| kept.loss).collect(),
        }
    }

    /// Adds a game in which `best` was this robot's best seat. `file` is the index of its log, and `row_of` gives the
    /// table's row for each robot of that log.
    pub(crate) fn add(
        &mut self,
        game: &GameResult,
        best: usize,
        map: u64,
        file: usize,
        row_of: impl Fn(u8) -> usize + Copy,
    ) {
        let robot = game.robots[best];
        for seat in game.seats_of(robot.into()) {
            self.seats += 1;
            self.ranks += u64::from(game.ranks[seat]);
            self.asked += u64::from(game.asked[seat]);
            self.nanoseconds += u128::from(game.nanoseconds[seat]);
            self.add_duels(game, seat, row_of);
        }
        for faults in game
            .faults
            .iter()
            .filter(|faults| game.robots[usize::from(faults.seat)] == robot)
        {
            self.add_faults(faults, game.number);
        }
        match (game.ranks[best], game.winner()) {
            (1, Some(_)) if game.adjudicated => {}
            (1, Some(_)) => self.conquests += 1,
            (1, None) => self.draws += 1,
            _ => self.add_loss(game, best, map, file),
        }
    }

    fn add_duels(&mut self, game: &GameResult, seat: usize, row_of: impl Fn(u8) -> usize) {
        for (&rival, rank) in game.robots.iter().zip(&game.ranks) {
            if rival == game.robots[seat] {
                continue;
            }
            let duel = &mut self.against[row_of(rival)];
            match game.ranks[seat].cmp(rank) {
                Ordering::Less => duel.ahead += 1,
                Ordering::Equal => duel.level += 1,
                Ordering::Greater => duel.behind += 1,
            }
        }
    }

    fn add_faults(&mut self, faults: &SeatFaults, game: u64) {
        let kind = faults.kind;
        let count = faults.count.into();
        let cause = || plain(&faults.cause, 200);
        let Some(known) = self.faults.iter_mut().find(|known| known.kind == kind) else {
            self.faults.push(FaultCount {
                kind,
                count,
                game,
                cause: cause(),
            });
            return;
        };
        known.count = known.count.saturating_add(count);
        if game < known.game {
            known.game = game;
            known.cause = cause();
        }
    }

    /// Only the worst loss on each map is kept, since the others are much alike.
    fn add_loss(&mut self, game: &GameResult, seat: usize, map: u64, file: usize) {
        let rank = game.ranks[seat];
        let score = game.score[seat];
        let best_score = game.score.iter().copied().max();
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
                KeptLoss {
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
    let own = loss.score as f64;
    let best = loss.best_score as f64;
    let gap = 100.0 * (best - own) / (best.abs() + own.abs() + 1.0);
    (
        Reverse(loss.rank),
        Reverse(gap as u8),
        loss.rounds,
        loss.game,
    )
}

//! Turns the games of a comparison, map by map, into scores for the test.

use std::collections::{BTreeSet, HashMap};

use crate::measure::{FULL_CREDIT, Measure, share_of_win};
use crate::result::GameResult;
use crate::settings::Settings;
use crate::stats::Score;

/// The places of the two robots in the settings.
pub(super) const NEW: usize = 0;
pub(super) const OLD: usize = 1;

/// If the field can be seated in more ways than this, a map does not wait for another with the same opponents.
const MAX_LINEUPS: u64 = 64;

pub(super) struct Scorer {
    measure: Measure,
    has_field: bool,
    /// Maps that are this far apart have the same opponents.
    period: u64,
    /// The shares on the maps that wait for a partner, by their place in the period.
    waiting: HashMap<u64, Vec<Score>>,
}

impl Scorer {
    pub(super) fn new(settings: &Settings, measure: Measure) -> Self {
        let lineups = settings.cycle() / settings.games_per_map();
        Self {
            measure,
            has_field: settings.challengers > 0,
            period: if lineups <= MAX_LINEUPS { lineups } else { 1 },
            waiting: HashMap::new(),
        }
    }

    /// Takes all games of a map. Against a field, it takes two maps to make a score.
    pub(super) fn score(&mut self, map: u64, games: &[GameResult]) -> Option<Score> {
        if !self.has_field {
            return Some(Score {
                new: credit_against(games, NEW, OLD, self.measure),
                old: credit_against(games, OLD, NEW, self.measure),
            });
        }
        let shares = shares_against_field(games, self.measure);
        let place = map % self.period;
        match self.waiting.remove(&place) {
            Some(earlier) => Some(cross(&earlier, &shares)),
            None => {
                self.waiting.insert(place, shares);
                None
            }
        }
    }
}

/// What one robot earned against another in the games that they shared, as a part of the most that either could.
fn credit_against(games: &[GameResult], robot: usize, rival: usize, measure: Measure) -> f64 {
    let mut earned = 0;
    let mut most = 0;
    for game in games {
        for seat in game.seats_of(robot) {
            for rival_seat in game.seats_of(rival) {
                earned += measure.credit(&game.ranks, seat, rival_seat);
            }
        }
        let own_seats = game.seats_of(robot).count();
        let rival_seats = game.seats_of(rival).count();
        most += match measure {
            _ if own_seats == 0 || rival_seats == 0 => 0,
            Measure::Wins => own_seats.max(rival_seats),
            Measure::Rank => own_seats * rival_seats,
        };
    }
    earned as f64 / (most.max(1) as u64 * FULL_CREDIT) as f64
}

/// How often each of the two won on a map, or for each opponent how often they finished ahead of it.
fn shares_against_field(games: &[GameResult], measure: Measure) -> Vec<Score> {
    if measure == Measure::Wins {
        return vec![Score {
            new: win_rate(games, NEW),
            old: win_rate(games, OLD),
        }];
    }
    let seated = games.iter().flat_map(|game| &game.robots);
    let opponents: BTreeSet<usize> = seated
        .map(|&robot| usize::from(robot))
        .filter(|&robot| robot > OLD)
        .collect();
    opponents
        .into_iter()
        .map(|opponent| Score {
            new: credit_against(games, NEW, opponent, measure),
            old: credit_against(games, OLD, opponent, measure),
        })
        .collect()
}

fn win_rate(games: &[GameResult], robot: usize) -> f64 {
    let mut won = 0;
    let mut seats = 0;
    for game in games {
        for seat in game.seats_of(robot) {
            won += share_of_win(&game.ranks, seat);
            seats += 1;
        }
    }
    won as f64 / (seats.max(1) * FULL_CREDIT) as f64
}

/// The chance that one robot succeeds on one map while the other fails on the other map.
///
/// A lead in rating is a ratio of odds: `new (1 - old)` to `old (1 - new)`. The two factors come from different maps
/// because only then are they independent, which makes the mean of the product the product of the means.
fn cross(first: &[Score], second: &[Score]) -> Score {
    let terms = 2.0 * first.len().min(second.len()) as f64;
    let mut score = Score::default();
    for (first, second) in first.iter().zip(second) {
        score.new += (first.new * (1.0 - second.old) + second.new * (1.0 - first.old)) / terms;
        score.old += (first.old * (1.0 - second.new) + second.old * (1.0 - first.new)) / terms;
    }
    score
}

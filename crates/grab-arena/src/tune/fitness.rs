//! How well a candidate did in a game.

use crate::Measure;
use crate::measure::FULL_CREDIT;
use crate::result::GameResult;

/// The weights of the hints, where a win is 1. They guide the search while no candidate wins at all, or all do.
const RANK_WEIGHT: f64 = 0.1;
const SCORE_WEIGHT: f64 = 0.05;
const LENGTH_WEIGHT: f64 = 0.05;
/// A game of this many rounds has half the weight of an endless one.
const MIDDLING_ROUNDS: f64 = 100.0;

/// What a seat earned, with small hints: its rank, its lead in the score, and winning soon or losing late.
///
/// It is a whole number, so that sums do not depend on the order in which games end.
pub(super) fn fitness(game: &GameResult, seat: usize, by: Measure) -> i64 {
    let rivals = (0..game.ranks.len()).filter(|&rival| rival != seat);
    let earned = |measure: Measure| {
        let credit = |rival| measure.credit(&game.ranks, seat, rival);
        let sum: u64 = rivals.clone().map(credit).sum();
        sum as f64 / (rivals.clone().count() as u64 * FULL_CREDIT) as f64
    };
    let own = game.score[seat] as f64;
    let best_rival = rivals.clone().map(|rival| game.score[rival]).max();
    let best_rival = best_rival.unwrap_or_default() as f64;
    let lead = (own - best_rival) / (own.abs() + best_rival.abs() + 1.0);
    let length = f64::from(game.rounds) / (f64::from(game.rounds) + MIDDLING_ROUNDS);
    let delay = if game.ranks[seat] == 1 {
        -length
    } else {
        length
    };

    let hints = RANK_WEIGHT * earned(Measure::Rank) + SCORE_WEIGHT * lead + LENGTH_WEIGHT * delay;
    ((earned(by) + hints) * FULL_CREDIT as f64) as i64
}

//! A test that stops as soon as the evidence is enough.
//!
//! It bets against each of the two claims, "no stronger" and "stronger by the margin". While a claim is true, the bets
//! against it are at best fair, and fair bets multiply a stake by 20 with a chance of at most 1 in 20 (Ville's
//! inequality). So the error rate holds however the scores are distributed and however early the test stops. How much is
//! bet only decides how soon it stops.

use serde::Serialize;

use super::POINTS;

/// The largest part of its capital that a bettor risks at once.
const MAX_STAKE: f64 = 0.75;
/// There is no verdict on fewer scores than this, since they would not show whether the games vary at all.
const MIN_SCORES: u64 = 8;

/// What a comparison found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The new robot is stronger.
    Better,
    /// It is not stronger by as much as the margin. It may be weaker.
    NotBetter,
    /// The games so far do not tell.
    Undecided,
}

/// Why a [`SequentialTest`] cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum TestError {
    /// This margin is out of range.
    #[error("the margin must be from 1 to 400 rating points, not {0}")]
    Margin(f64),
    /// This error rate is out of range.
    #[error("the error rate must be from 0.0001 to 0.25, not {0}")]
    ErrorRate(f64),
}

/// What two robots earned on some maps, each from 0 to 1. If the new robot is 400 rating points stronger, it earns ten
/// times as much in the long run.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Score {
    pub(crate) new: f64,
    pub(crate) old: f64,
}

/// A test of "no stronger" against "stronger by a margin", for [`Tournament::compare`](crate::Tournament::compare).
#[derive(Clone, Debug, Serialize)]
pub struct SequentialTest {
    margin: f64,
    error_rate: f64,
    /// The logarithm of the leading bettor's capital, negated if it bets on "not better". The test ends when this
    /// reaches `bound` on either side of 0.
    evidence: f64,
    bound: f64,
    #[serde(skip)]
    scores: u64,
    /// What both robots have earned in all.
    #[serde(skip)]
    earned: f64,
    #[serde(skip)]
    on_better: Bettor,
    #[serde(skip)]
    on_not_better: Bettor,
}

impl SequentialTest {
    /// A test for a gain of `margin` rating points. Each wrong verdict has a chance of at most `error_rate`.
    ///
    /// # Errors
    /// If the margin is not from 1 to 400, or the error rate not from 0.0001 to 0.25.
    pub fn new(margin: f64, error_rate: f64) -> Result<Self, TestError> {
        if !(1.0..=400.0).contains(&margin) {
            return Err(TestError::Margin(margin));
        }
        if !(0.0001..=0.25).contains(&error_rate) {
            return Err(TestError::ErrorRate(error_rate));
        }
        Ok(Self {
            margin,
            error_rate,
            evidence: 0.0,
            bound: -error_rate.ln(),
            scores: 0,
            earned: 0.0,
            on_better: Bettor::default(),
            on_not_better: Bettor::default(),
        })
    }

    /// Adds a score that is independent of the earlier ones. Once there is a verdict, it stands.
    pub(crate) fn add(&mut self, score: Score) {
        if self.verdict() != Verdict::Undecided {
            return;
        }
        let odds = (self.margin / POINTS).exp();
        let usual_total = (self.earned + 1.0) / (self.scores + 1) as f64;
        // Each bettor expects the mean return that it would have if the other claim were exactly true.
        let if_stronger = usual_total * (odds - 1.0) / (odds + 1.0);
        let if_equal = usual_total * (odds - 1.0) / 2.0;
        let stake = self.on_better.stake(if_stronger, usual_total);
        self.on_better.bet(stake, score.new - score.old);
        let stake = self.on_not_better.stake(if_equal, usual_total);
        self.on_not_better.bet(stake, odds * score.old - score.new);
        self.scores += 1;
        self.earned += score.new + score.old;
        self.evidence = if self.on_better.log_capital >= self.on_not_better.log_capital {
            self.on_better.log_capital.max(0.0)
        } else {
            -self.on_not_better.log_capital.max(0.0)
        };
    }

    pub(crate) fn verdict(&self) -> Verdict {
        if self.scores < MIN_SCORES || self.evidence.abs() < self.bound {
            Verdict::Undecided
        } else if self.evidence > 0.0 {
            Verdict::Better
        } else {
            Verdict::NotBetter
        }
    }

    /// The number of scores so far, if neither robot earned anything in any of them, and else 0.
    pub(crate) fn blank_scores(&self) -> u64 {
        if self.earned > 0.0 { 0 } else { self.scores }
    }

    pub(crate) fn margin(&self) -> f64 {
        self.margin
    }

    pub(crate) fn error_rate(&self) -> f64 {
        self.error_rate
    }
}

/// Starts with a capital of 1, and bets a part of it on each return. No return is below -1.
#[derive(Clone, Debug, Default)]
struct Bettor {
    log_capital: f64,
    bets: f64,
    sum: f64,
    sum_of_squares: f64,
}

impl Bettor {
    fn bet(&mut self, stake: f64, actual_return: f64) {
        self.log_capital += (stake * actual_return).ln_1p();
        self.bets += 1.0;
        self.sum += actual_return;
        self.sum_of_squares += actual_return * actual_return;
    }

    /// Kelly's stake, for the expected return or for the one seen so far if that is clearly higher.
    fn stake(&self, expected_return: f64, large_return: f64) -> f64 {
        // One large return is made up, so that a few that happen to agree do not lead to a rash bet.
        let count = self.bets + 1.0;
        let mean = self.sum / count;
        let variance = (self.sum_of_squares + large_return * large_return) / count - mean * mean;
        let standard_error = (variance / count).sqrt();
        let edge = expected_return.max(mean - 2.0 * standard_error);
        (edge / (variance + edge * edge)).min(MAX_STAKE)
    }
}

#[cfg(test)]
mod tests {
    use grab_game::Rng;

    use super::*;
    use crate::stats::logistic;

    const RUNS: usize = 1000;

    /// The verdict, and how many scores it took. `share` gives the new robot's part of each.
    fn decide(margin: f64, error_rate: f64, mut share: impl FnMut() -> f64) -> (Verdict, u64) {
        let mut test = SequentialTest::new(margin, error_rate).unwrap();
        while test.verdict() == Verdict::Undecided {
            let new = share();
            test.add(Score {
                new,
                old: 1.0 - new,
            });
        }
        (test.verdict(), test.scores)
    }

    /// The new robot's share on a map, if that is `mean` in the long run.
    type Model = fn(&mut Rng, f64) -> f64;

    fn two_games(rng: &mut Rng, mean: f64) -> f64 {
        (f64::from(rng.chance(mean)) + f64::from(rng.chance(mean))) / 2.0
    }

    fn the_map_decides(rng: &mut Rng, mean: f64) -> f64 {
        f64::from(rng.chance(mean))
    }

    /// Level on every map, apart from just enough that are won outright.
    fn rare_wins(rng: &mut Rng, mean: f64) -> f64 {
        if rng.chance(2.0 * mean - 1.0) {
            1.0
        } else {
            0.5
        }
    }

    /// A little ahead on most maps, and beaten outright on the others.
    fn rare_losses(rng: &mut Rng, mean: f64) -> f64 {
        let usual = (mean + 0.05).min(1.0);
        if rng.chance(mean / usual) { usual } else { 0.0 }
    }

    #[test]
    fn wrong_verdicts_are_as_rare_as_stated() {
        let models: [Model; 4] = [two_games, the_map_decides, rare_wins, rare_losses];
        let mut rng = Rng::new(3);
        for (margin, error_rate) in [(20.0, 0.05), (40.0, 0.01), (60.0, 0.25), (400.0, 0.05)] {
            for (index, model) in models.iter().enumerate() {
                for (gain, wrong) in [(0.0, Verdict::Better), (margin, Verdict::NotBetter)] {
                    let mean = logistic(gain / POINTS);
                    let errors = (0..RUNS)
                        .filter(|_| decide(margin, error_rate, || model(&mut rng, mean)).0 == wrong)
                        .count();
                    let stated = error_rate * RUNS as f64;
                    // The simulation's own noise is allowed for.
                    assert!(
                        errors as f64 <= stated + 2.5 * stated.sqrt(),
                        "model {index}, margin {margin}: {errors} × {wrong:?}, for {stated}"
                    );
                }
            }
        }
    }

    #[test]
    fn it_needs_few_more_maps_than_a_test_that_knows_the_variance() {
        // Wald's test takes 0.9 ln(19) × 2 × variance / gain² maps on average, which is 800 here.
        let mut rng = Rng::new(4);
        let maps: u64 = (0..RUNS)
            .map(|_| decide(20.0, 0.05, || two_games(&mut rng, 0.5)).1)
            .sum();
        assert!(maps < 950 * RUNS as u64, "{maps} maps in {RUNS} runs");
    }

    #[test]
    fn results_that_never_vary_end_the_test() {
        let verdicts = [1.0, 0.5, 0.0].map(|share| decide(20.0, 0.05, || share).0);
        assert_eq!(
            verdicts,
            [Verdict::Better, Verdict::NotBetter, Verdict::NotBetter]
        );
    }
}

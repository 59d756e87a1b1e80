//! Wald's sequential probability ratio test, with the variance estimated as it goes.

use grab_host::{Error, Result};
use serde::Serialize;

use super::{POINTS, logistic};

/// Added to the sum of squared deviations, so that a few maps that happen to agree decide nothing, and so that two
/// robots that always tie are told apart from none in the end. It is what four maps of the widest spread add in a duel.
const CAUTION: f64 = 1.0;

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

/// A test of "no stronger" against "stronger by a margin" that stops as soon as the evidence is enough.
///
/// ```
/// use grab_arena::{Sprt, Verdict};
///
/// let mut test = Sprt::new(20.0, 0.05)?;
/// while test.verdict() == Verdict::Undecided {
///     test.add(0.25); // Three games in four, map after map.
/// }
/// assert_eq!(test.verdict(), Verdict::Better);
/// # Ok::<(), grab_host::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Sprt {
    margin: f64,
    error_rate: f64,
    /// The logarithm of the likelihood ratio. The test ends when it reaches `bound` on either side of 0.
    evidence: f64,
    bound: f64,
    #[serde(skip)]
    sums: [f64; 3],
}

impl Sprt {
    /// A test for a gain of `margin` rating points. Each wrong verdict has a chance of at most `error_rate`.
    ///
    /// # Errors
    /// If the margin is not from 1 to 400, or the error rate not from 0.0001 to 0.25.
    pub fn new(margin: f64, error_rate: f64) -> Result<Self> {
        if !(1.0..=400.0).contains(&margin) {
            return Err(Error::new(format!(
                "the margin must be from 1 to 400 rating points, not {margin}"
            )));
        }
        if !(0.0001..=0.25).contains(&error_rate) {
            return Err(Error::new(format!(
                "the error rate must be from 0.0001 to 0.25, not {error_rate}"
            )));
        }
        Ok(Self {
            margin,
            error_rate,
            evidence: 0.0,
            bound: (1.0 / error_rate - 1.0).ln(),
            sums: [0.0; 3],
        })
    }

    /// Adds one map: by how much the new robot's score there, from 0 to 1, was above what an equal robot would have.
    pub fn add(&mut self, advantage: f64) {
        let [maps, sum, squares] = self.sums;
        self.sums = [maps + 1.0, sum + advantage, squares + advantage * advantage];
        let [maps, sum, squares] = self.sums;
        let gain = logistic(self.margin / POINTS) - 0.5;
        let variance = (squares - sum * sum / maps + CAUTION) / maps;
        self.evidence = gain * (sum - maps * gain / 2.0) / variance;
    }

    /// What the maps so far show. Add no more once it is decided.
    pub fn verdict(&self) -> Verdict {
        match self.evidence {
            evidence if evidence >= self.bound => Verdict::Better,
            evidence if evidence <= -self.bound => Verdict::NotBetter,
            _ => Verdict::Undecided,
        }
    }

    pub(crate) fn margin(&self) -> f64 {
        self.margin
    }

    pub(crate) fn error_rate(&self) -> f64 {
        self.error_rate
    }
}

#[cfg(test)]
mod tests {
    use grab_game::Rng;

    use super::*;

    const RUNS: usize = 3000;

    fn decide(margin: f64, error_rate: f64, mut advantage: impl FnMut() -> f64) -> Verdict {
        let mut test = Sprt::new(margin, error_rate).unwrap();
        while test.verdict() == Verdict::Undecided {
            test.add(advantage());
        }
        test.verdict()
    }

    /// The advantage on a map, for a robot whose true advantage is `gain`.
    type Model = fn(&mut Rng, f64) -> f64;

    const MODELS: [(&str, Model); 4] = [
        ("two independent games", |rng, gain| {
            (f64::from(rng.chance(0.5 + gain)) + f64::from(rng.chance(0.5 + gain))) / 2.0 - 0.5
        }),
        ("the map decides both", |rng, gain| {
            f64::from(rng.chance(0.5 + gain)) - 0.5
        }),
        ("mostly level", |rng, gain| {
            if rng.chance(0.4) {
                f64::from(rng.chance(0.5 + gain / 0.4)) - 0.5
            } else {
                0.0
            }
        }),
        ("against a field", |rng, gain| {
            f64::from(rng.chance(0.4 + gain)) - f64::from(rng.chance(0.4))
        }),
    ];

    #[test]
    fn wrong_verdicts_are_as_rare_as_stated() {
        let mut rng = Rng::new(3);
        for (margin, error_rate) in [(20.0, 0.05), (60.0, 0.05), (40.0, 0.01)] {
            for (name, model) in MODELS {
                for (gain, wrong) in [
                    (0.0, Verdict::Better),
                    (logistic(margin / POINTS) - 0.5, Verdict::NotBetter),
                ] {
                    let verdicts =
                        (0..RUNS).map(|_| decide(margin, error_rate, || model(&mut rng, gain)));
                    let errors = verdicts.filter(|&verdict| verdict == wrong).count() as f64;
                    let stated = error_rate * RUNS as f64;
                    // The simulation's own noise is allowed for. Far fewer errors would mean wasted games.
                    let allowed = stated / 4.0..stated + 2.5 * stated.sqrt();
                    assert!(
                        allowed.contains(&errors),
                        "{name}, margin {margin}: {errors} × {wrong:?}, for {stated}"
                    );
                }
            }
        }
    }

    #[test]
    fn results_that_never_vary_end_the_test() {
        let verdicts = [0.5, 0.0, -0.5].map(|advantage| decide(20.0, 0.05, || advantage));
        assert_eq!(
            verdicts,
            [Verdict::Better, Verdict::NotBetter, Verdict::NotBetter]
        );
    }
}

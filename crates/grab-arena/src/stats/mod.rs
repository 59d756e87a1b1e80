//! The statistics. Games on one map are not independent, so all of them take the map as the unit of chance.

mod cholesky;
mod fit;
mod interval;
mod rating;
mod sequential;

pub(crate) use self::interval::Proportion;
pub(crate) use self::rating::{Duels, Estimate, Rating};
pub(crate) use self::sequential::Score;
pub use self::sequential::{SequentialTest, TestError, Verdict};

/// Rating points for a factor of `e` in the odds. As in Elo's system, 400 points are a factor of 10.
pub(crate) const POINTS: f64 = 400.0 / std::f64::consts::LN_10;

/// 95 % of a normal distribution lies within this many standard deviations.
const Z: f64 = 1.959_964;

/// What ended a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// A number of games that was fixed beforehand.
    Planned,
    /// A test of the results. It tends to stop on a run of luck, so ordinary intervals would miss too often.
    OnResults,
}

impl Stop {
    /// How much wider an interval must be to hold 95 times in 100. The simulations in `compare/tests.rs` check it.
    pub(crate) fn widening(self) -> f64 {
        match self {
            Stop::Planned => 1.0,
            Stop::OnResults => 4.0 / 3.0,
        }
    }
}

/// What [`Z`] is for Student's distribution with this many degrees of freedom.
fn student(freedom: u64) -> f64 {
    match freedom {
        0 | 1 => 12.706,
        2 => 4.303,
        3 => 3.182,
        // Fisher's expansion, which is within 0.3 % from here on.
        _ => {
            let terms = [2.372_27, 2.822_5, 2.555_85];
            let mut excess = 0.0;
            for term in terms.iter().rev() {
                excess = (excess + term) / freedom as f64;
            }
            excess + Z
        }
    }
}

/// The chance of doing better for a lead in the logarithm of strength.
pub(crate) fn logistic(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}

#[cfg(test)]
mod tests {
    #[test]
    fn students_quantiles_match_the_tables() {
        for (freedom, tabled) in [(4, 2.776), (10, 2.228), (30, 2.042), (1000, 1.962)] {
            assert!(
                (super::student(freedom) / tabled - 1.0).abs() < 0.003,
                "{freedom}"
            );
        }
    }
}

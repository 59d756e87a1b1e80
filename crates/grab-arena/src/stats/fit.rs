//! The most probable strengths in Bradley and Terry's model. A strength is the logarithm of the odds.

use super::cholesky::Cholesky;
use super::logistic;

/// The variance of a weak normal prior on each strength: 700 points either way. It keeps an unbeaten robot finite.
pub(super) const PRIOR_VARIANCE: f64 = 16.0;
const MAX_STEPS: usize = 200;
/// A fit has arrived when a step moves no strength by more than this.
const TOLERANCE: f64 = 1e-7;

/// All that two robots earned against each other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meeting {
    /// Their indices, the higher one first.
    pub(super) robots: [usize; 2],
    /// In whole games.
    pub(super) earned: [f64; 2],
}

impl Meeting {
    fn games(&self) -> f64 {
        self.earned[0] + self.earned[1]
    }

    /// The first robot's chance of doing better.
    fn chance(&self, strengths: &[f64]) -> f64 {
        logistic(strengths[self.robots[0]] - strengths[self.robots[1]])
    }
}

/// Newton's method from these strengths, with steps of limited length.
pub(super) fn fit(meetings: &[Meeting], mut strengths: Vec<f64>) -> Vec<f64> {
    for _ in 0..MAX_STEPS {
        let step = curvature(meetings, &strengths).solve(slope(meetings, &strengths));
        let longest = longest_part(&step);
        for (strength, part) in strengths.iter_mut().zip(step) {
            *strength += part / longest.max(1.0);
        }
        if longest < TOLERANCE {
            break;
        }
    }
    strengths
}

/// As [`fit`], from the strengths and the curvature of a fit of nearly the same meetings. Working out the curvature is
/// the slow part, so that one serves for as long as each step is far shorter than the last.
pub(super) fn refit(meetings: &[Meeting], mut strengths: Vec<f64>, known: &Cholesky) -> Vec<f64> {
    let mut last = 1.0;
    while last >= TOLERANCE {
        let step = known.solve(slope(meetings, &strengths));
        let longest = longest_part(&step);
        if longest > last / 2.0 {
            return fit(meetings, strengths);
        }
        for (strength, part) in strengths.iter_mut().zip(step) {
            *strength += part;
        }
        last = longest;
    }
    strengths
}

/// The first derivatives of the log-probability.
fn slope(meetings: &[Meeting], strengths: &[f64]) -> Vec<f64> {
    let mut slope = Vec::from_iter(strengths.iter().map(|strength| -strength / PRIOR_VARIANCE));
    for meeting in meetings {
        let surprise = meeting.earned[0] - meeting.games() * meeting.chance(strengths);
        slope[meeting.robots[0]] += surprise;
        slope[meeting.robots[1]] -= surprise;
    }
    slope
}

/// The negated second derivatives of the log-probability.
pub(super) fn curvature(meetings: &[Meeting], strengths: &[f64]) -> Cholesky {
    let mut rows = Vec::new();
    for robot in 0..strengths.len() {
        let mut row = vec![0.0; robot + 1];
        row[robot] = 1.0 / PRIOR_VARIANCE;
        rows.push(row);
    }
    for meeting in meetings {
        let [high, low] = meeting.robots;
        let chance = meeting.chance(strengths);
        let weight = meeting.games() * chance * (1.0 - chance);
        rows[high][low] -= weight;
        rows[high][high] += weight;
        rows[low][low] += weight;
    }
    Cholesky::new(rows)
}

fn longest_part(step: &[f64]) -> f64 {
    step.iter()
        .fold(0.0, |longest, part| part.abs().max(longest))
}

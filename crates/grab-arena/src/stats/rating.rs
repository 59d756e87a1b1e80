//! Bradley-Terry ratings from what each seat earned against each other seat.
//!
//! By wins, a seat's chance to win a game is taken to be in proportion to its strength (Luce's model). Two seats' wins
//! are then in the ratio of their strengths whoever else plays, so the same fit serves for both measures.

use super::{POINTS, Stop, Z, logistic, student};
use crate::measure::{FULL_CREDIT, Measure, share_of_win};

/// Maps are dealt into this many groups, and the fit is repeated without each to see how much it moves.
const GROUPS: usize = 64;
/// The variance of a weak normal prior on each strength: 700 points either way. It keeps an unbeaten robot finite.
const PRIOR_VARIANCE: f64 = 16.0;
const MAX_STEPS: usize = 200;

/// A square table with a row and a column for each robot.
type Matrix<T> = Vec<Vec<T>>;

/// What each robot earned against each other, by one measure.
#[derive(Clone, Debug)]
pub(crate) struct Duels {
    measure: Measure,
    /// The credit that the row's seats earned against the column's, in each group of maps.
    credit: Vec<Matrix<u64>>,
    /// The games in which they met, in however many seats.
    met: Matrix<u64>,
    /// The row's part of the wins in those games, as credit.
    won: Matrix<u64>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rating {
    pub(crate) points: f64,
    /// Half the width of its 95 % interval.
    pub(crate) margin: f64,
}

impl Duels {
    pub(crate) fn new(robots: usize, measure: Measure) -> Self {
        let zeros = vec![vec![0; robots]; robots];
        Self {
            measure,
            credit: vec![zeros.clone(); GROUPS],
            met: zeros.clone(),
            won: zeros,
        }
    }

    pub(crate) fn add_game(&mut self, map: u64, robots: &[u8], ranks: &[u8]) {
        let credit = &mut self.credit[map as usize % GROUPS];
        let is_first_seat = |seat: usize| !robots[..seat].contains(&robots[seat]);
        for seat in 0..robots.len() {
            let own = usize::from(robots[seat]);
            for rival in (0..robots.len()).filter(|&rival| robots[rival] != robots[seat]) {
                let other = usize::from(robots[rival]);
                credit[own][other] += self.measure.credit(ranks, seat, rival);
                if is_first_seat(rival) {
                    if is_first_seat(seat) {
                        self.met[own][other] += 1;
                    }
                    self.won[own][other] += share_of_win(ranks, seat);
                }
            }
        }
    }

    /// The ratings alone, which average 0.
    pub(crate) fn points(&self) -> Vec<f64> {
        let strengths = self.strengths();
        strengths.iter().map(|strength| POINTS * strength).collect()
    }

    /// The ratings with their margins. A margin is the jackknife's over maps, and never less than if games were
    /// independent.
    pub(crate) fn ratings(&self, stop: Stop) -> Vec<Rating> {
        let robots = self.met.len();
        let strengths = self.strengths();
        let refits: Vec<_> = (0..GROUPS)
            .filter(|&group| self.credit[group].iter().flatten().any(|&it| it > 0))
            .map(|group| fit(&self.earned_without(Some(group)), strengths.clone()))
            .collect();
        let information = curvature(&strengths, |own, other| self.worth(own, other));
        let rate = |robot: usize| {
            let unit = (0..robots).map(|index| f64::from(index == robot)).collect();
            // Only differences matter, so the prior's doubt about the average is taken out.
            let variance = solve(information.clone(), unit)[robot] - PRIOR_VARIANCE / robots as f64;
            let estimates: Vec<_> = refits.iter().map(|refit| refit[robot]).collect();
            let margin = jackknife(&estimates).max(Z * variance.max(0.0).sqrt());
            Rating {
                points: POINTS * strengths[robot],
                margin: POINTS * margin * stop.widening(),
            }
        };
        (0..robots).map(rate).collect()
    }

    fn strengths(&self) -> Vec<f64> {
        fit(&self.earned_without(None), vec![0.0; self.met.len()])
    }

    /// How many games between these two alone would tell as much as their meetings did.
    fn worth(&self, own: usize, other: usize) -> f64 {
        let met = self.met[own][other] as f64;
        match self.measure {
            Measure::Rank => met,
            // In Luce's model, the information falls with the square of the chance that one of the two wins.
            Measure::Wins => {
                let won = (self.won[own][other] + self.won[other][own]) as f64 / FULL_CREDIT as f64;
                won * won / met.max(1.0)
            }
        }
    }

    /// The credit in whole games, over all groups of maps but one.
    fn earned_without(&self, left_out: Option<usize>) -> Matrix<f64> {
        let mut earned = vec![vec![0.0; self.met.len()]; self.met.len()];
        for (index, group) in self.credit.iter().enumerate() {
            if Some(index) == left_out {
                continue;
            }
            for (sum, &credit) in earned.iter_mut().flatten().zip(group.iter().flatten()) {
                *sum += credit as f64 / FULL_CREDIT as f64;
            }
        }
        earned
    }
}

/// Half the width of the 95 % interval, from the estimates that each leave one group out.
fn jackknife(estimates: &[f64]) -> f64 {
    if estimates.len() < 2 {
        return 0.0;
    }
    let count = estimates.len() as f64;
    let mean = estimates.iter().sum::<f64>() / count;
    let scatter: f64 = estimates
        .iter()
        .map(|estimate| (estimate - mean).powi(2))
        .sum();
    let margin = student(estimates.len() as u64 - 1) * (scatter * (count - 1.0) / count).sqrt();
    // A few maps cannot make the doubt greater than it was before any.
    margin.min(Z * PRIOR_VARIANCE.sqrt())
}

/// The most probable strengths, by Newton's method with steps of limited length.
fn fit(wins: &Matrix<f64>, mut strengths: Vec<f64>) -> Vec<f64> {
    let duels = |own: usize, other: usize| wins[own][other] + wins[other][own];
    for _ in 0..MAX_STEPS {
        let slope = |own: usize| {
            let surprise = |other: usize| {
                wins[own][other] - duels(own, other) * logistic(strengths[own] - strengths[other])
            };
            (0..wins.len()).map(surprise).sum::<f64>() - strengths[own] / PRIOR_VARIANCE
        };
        let step = solve(
            curvature(&strengths, duels),
            (0..wins.len()).map(slope).collect(),
        );
        let longest = step
            .iter()
            .fold(0.0, |longest, part| part.abs().max(longest));
        for (strength, part) in strengths.iter_mut().zip(step) {
            *strength += part / longest.max(1.0);
        }
        if longest < 1e-7 {
            break;
        }
    }
    strengths
}

/// The negated second derivatives of the log-probability.
fn curvature(strengths: &[f64], duels: impl Fn(usize, usize) -> f64) -> Matrix<f64> {
    let row = |own: usize| {
        let weight = |other: usize| {
            let chance = logistic(strengths[own] - strengths[other]);
            -duels(own, other) * chance * (1.0 - chance)
        };
        let mut row = Vec::from_iter((0..strengths.len()).map(weight));
        row[own] = 1.0 / PRIOR_VARIANCE - row.iter().sum::<f64>();
        row
    };
    (0..strengths.len()).map(row).collect()
}

/// Gauss-Jordan elimination. The matrix is diagonally dominant, so no pivot is chosen.
fn solve(mut matrix: Matrix<f64>, mut right: Vec<f64>) -> Vec<f64> {
    for pivot in 0..right.len() {
        let pivot_row = matrix[pivot].clone();
        for (index, row) in matrix.iter_mut().enumerate() {
            if index == pivot {
                continue;
            }
            let factor = row[pivot] / pivot_row[pivot];
            for (cell, above) in row.iter_mut().zip(&pivot_row) {
                *cell -= factor * above;
            }
            right[index] -= factor * right[pivot];
        }
    }
    right
        .iter()
        .enumerate()
        .map(|(index, value)| value / matrix[index][index])
        .collect()
}

#[cfg(test)]
mod tests {
    use grab_game::{Ending, Outcome, Rng};

    use super::*;

    #[test]
    fn three_wins_in_four_are_191_points() {
        let mut duels = Duels::new(2, Measure::Wins);
        for game in 0..40_000 {
            let ranks = if game % 4 == 0 { [2, 1] } else { [1, 2] };
            duels.add_game(game / 4, &[0, 1], &ranks);
        }
        let ratings = duels.ratings(Stop::Planned);
        assert!(
            (ratings[0].points - ratings[1].points - 400.0 * 3f64.log10()).abs() < 0.01,
            "{ratings:?}"
        );
        assert!((ratings[0].points + ratings[1].points).abs() < 1e-6);
    }

    #[test]
    fn by_wins_a_lead_is_the_ratio_of_the_wins_for_each_seat() {
        let mut duels = Duels::new(3, Measure::Wins);
        // Of 7 games, robot 0 wins 4. Each seat of robot 1 wins 1, in part by sharing, and so does robot 2.
        let first = [[1, 2, 3, 4]; 4];
        let others = [[4, 1, 3, 2], [4, 3, 1, 1], [4, 3, 1, 1]];
        for map in 0..5000 {
            for ranks in first.iter().chain(&others) {
                duels.add_game(map, &[0, 1, 1, 2], ranks);
            }
        }
        let points = duels.points();
        assert!((points[0] - points[1] - 400.0 * 4f64.log10()).abs() < 0.1);
        assert!((points[1] - points[2]).abs() < 0.1, "{points:?}");
    }

    #[test]
    fn the_margin_holds_the_truth_95_times_in_100_when_a_map_decides_all_its_games() {
        let truth = [0.6, 0.2, -0.1, -0.7];
        let mut rng = Rng::new(2);
        let mut holds = |measure| {
            let mut duels = Duels::new(4, measure);
            for map in 0..100 {
                // Gumbel noise makes every pair follow Bradley and Terry's model.
                let merits = truth.map(|strength| strength - (-rng.unit().ln()).ln());
                let outcome = Outcome::ranked(Ending::Played, &merits);
                for _ in 0..4 {
                    duels.add_game(map, &[0, 1, 2, 3], outcome.ranks());
                }
            }
            duels
                .ratings(Stop::Planned)
                .iter()
                .zip(truth)
                .filter(|(it, truth)| (it.points - POINTS * truth).abs() < it.margin)
                .count()
        };
        for measure in [Measure::Rank, Measure::Wins] {
            let held: usize = (0..250).map(|_| holds(measure)).sum();
            assert!((925..=975).contains(&held), "{held} of 1000 by {measure}");
        }
    }
}

//! Bradley-Terry ratings from who finished ahead of whom.

use super::{POINTS, Z, logistic, student};
use crate::Duel;

/// Maps are dealt into this many groups, and the fit is repeated without each to see how much it moves.
const GROUPS: usize = 64;
/// The variance of a weak normal prior on each strength: 700 points either way. It keeps an unbeaten robot finite.
const PRIOR_VARIANCE: f64 = 16.0;
const MAX_STEPS: usize = 200;

/// A square table with a row and a column for each robot.
type Table<T> = Vec<Vec<T>>;

/// For each pair of robots, how often the first finished ahead of the second, and how often level with it.
#[derive(Clone, Debug)]
pub(crate) struct Duels {
    /// In each group of maps, two points for being ahead and one for being level.
    points: Vec<Table<u64>>,
    level: Table<u64>,
    /// The games in which they met, in however many seats.
    met: Table<u64>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rating {
    pub(crate) points: f64,
    /// Half the width of its 95 % interval.
    pub(crate) margin: f64,
}

impl Duels {
    pub(crate) fn new(robots: usize) -> Self {
        let zeros = vec![vec![0; robots]; robots];
        Self {
            points: vec![zeros.clone(); GROUPS],
            level: zeros.clone(),
            met: zeros,
        }
    }

    pub(crate) fn add_game(&mut self, map: u64, robots: &[u8], ranks: &[u8]) {
        let points = &mut self.points[map as usize % GROUPS];
        let is_first_seat = |seat: usize| !robots[..seat].contains(&robots[seat]);
        for (seat, &own) in robots.iter().enumerate() {
            for (rival, &other) in robots
                .iter()
                .enumerate()
                .filter(|&(_, &other)| other != own)
            {
                let (own, other) = (usize::from(own), usize::from(other));
                points[own][other] += (1 + ranks[rival].cmp(&ranks[seat]) as i8) as u64;
                self.level[own][other] += u64::from(ranks[rival] == ranks[seat]);
                self.met[own][other] += u64::from(is_first_seat(seat) && is_first_seat(rival));
            }
        }
    }

    pub(crate) fn between(&self, own: usize, other: usize) -> Duel {
        let level = self.level[own][other];
        let ahead = |a: usize, b: usize| {
            (self.points.iter().map(|group| group[a][b]).sum::<u64>() - level) / 2
        };
        Duel {
            ahead: ahead(own, other),
            level,
            behind: ahead(other, own),
        }
    }

    /// The ratings, which average 0. A margin is the jackknife's over maps, and never less than if games were independent.
    pub(crate) fn ratings(&self) -> Vec<Rating> {
        let robots = self.met.len();
        let strengths = fit(&self.wins_without(None), vec![0.0; robots]);
        let filled = (0..GROUPS).filter(|&group| {
            self.points[group]
                .iter()
                .flatten()
                .any(|&points| points > 0)
        });
        let refits = Vec::from_iter(
            filled.map(|group| fit(&self.wins_without(Some(group)), strengths.clone())),
        );
        let information = curvature(&strengths, |own, other| self.met[own][other] as f64);
        let rate = |robot: usize| {
            let unit = (0..robots).map(|index| f64::from(index == robot)).collect();
            // Only differences matter, so the prior's doubt about the average is taken out.
            let variance = solve(information.clone(), unit)[robot] - PRIOR_VARIANCE / robots as f64;
            let margin = jackknife(&Vec::from_iter(refits.iter().map(|refit| refit[robot])));
            Rating {
                points: POINTS * strengths[robot],
                margin: POINTS * margin.max(Z * variance.max(0.0).sqrt()),
            }
        };
        (0..robots).map(rate).collect()
    }

    fn wins_without(&self, left_out: Option<usize>) -> Table<f64> {
        let mut wins = vec![vec![0.0; self.met.len()]; self.met.len()];
        for (_, group) in self
            .points
            .iter()
            .enumerate()
            .filter(|&(index, _)| Some(index) != left_out)
        {
            for (sum, &points) in wins.iter_mut().flatten().zip(group.iter().flatten()) {
                *sum += points as f64 / 2.0;
            }
        }
        wins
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
fn fit(wins: &Table<f64>, mut strengths: Vec<f64>) -> Vec<f64> {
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
        strengths
            .iter_mut()
            .zip(step)
            .for_each(|(strength, part)| *strength += part / longest.max(1.0));
        if longest < 1e-7 {
            break;
        }
    }
    strengths
}

/// The negated second derivatives of the log-probability.
fn curvature(strengths: &[f64], duels: impl Fn(usize, usize) -> f64) -> Table<f64> {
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
fn solve(mut matrix: Table<f64>, mut right: Vec<f64>) -> Vec<f64> {
    for pivot in 0..right.len() {
        let pivot_row = matrix[pivot].clone();
        for (index, row) in matrix
            .iter_mut()
            .enumerate()
            .filter(|&(index, _)| index != pivot)
        {
            let factor = row[pivot] / pivot_row[pivot];
            row.iter_mut()
                .zip(&pivot_row)
                .for_each(|(cell, above)| *cell -= factor * above);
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
        let mut duels = Duels::new(2);
        (0..40_000).for_each(|game| {
            duels.add_game(
                game / 4,
                &[0, 1],
                if game % 4 == 0 { &[2, 1] } else { &[1, 2] },
            )
        });
        let ratings = duels.ratings();
        assert!(
            (ratings[0].points - ratings[1].points - 400.0 * 3f64.log10()).abs() < 0.01,
            "{ratings:?}"
        );
        assert!((ratings[0].points + ratings[1].points).abs() < 1e-6);
        assert_eq!(
            duels.between(1, 0),
            Duel {
                ahead: 10_000,
                level: 0,
                behind: 30_000
            }
        );
    }

    #[test]
    fn the_margin_holds_the_truth_95_times_in_100_when_a_map_decides_all_its_games() {
        let (truth, mut rng) = ([0.6, 0.2, -0.1, -0.7], Rng::new(2));
        let mut holds = || {
            let mut duels = Duels::new(4);
            for map in 0..100 {
                // Gumbel noise makes every pair follow Bradley and Terry's model.
                let merits = truth.map(|strength| strength - (-rng.unit().ln()).ln());
                (0..4).for_each(|_| {
                    duels.add_game(
                        map,
                        &[0, 1, 2, 3],
                        Outcome::ranked(Ending::Played, &merits).ranks(),
                    )
                });
            }
            duels
                .ratings()
                .iter()
                .zip(truth)
                .filter(|(it, truth)| (it.points - POINTS * truth).abs() < it.margin)
                .count()
        };
        let held: usize = (0..250).map(|_| holds()).sum();
        assert!((925..=975).contains(&held), "{held} of 1000");
    }
}

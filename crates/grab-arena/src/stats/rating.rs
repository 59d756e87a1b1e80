//! Bradley-Terry ratings from what each seat earned against each other seat.
//!
//! By wins, a seat's chance to win a game is taken to be in proportion to its strength (Luce's model). Two seats' wins
//! are then in the ratio of their strengths whoever else plays, so the same fit serves for both measures.

use super::fit::{Meeting, PRIOR_VARIANCE, curvature, fit, refit};
use super::{POINTS, Stop, Z, student};
use crate::measure::{FULL_CREDIT, Measure, share_of_win};

/// Maps are dealt into this many groups, and the fit is repeated without each to see how much it moves.
const GROUPS: usize = 64;

/// What each robot earned against each other, by one measure.
#[derive(Clone, Debug)]
pub(crate) struct Duels {
    measure: Measure,
    /// For each robot, an entry for each earlier one. In a large league, most never meet.
    pairs: Vec<Vec<Option<Box<Pair>>>>,
}

/// The games of two robots. Of two figures, the later robot's is the first.
#[derive(Clone, Debug)]
struct Pair {
    /// The games in which they met, in however many seats.
    met: u64,
    /// Their part of the wins in those games, as credit.
    won: u64,
    /// The credit that each one's seats earned against the other's.
    credit: [u64; 2],
    /// The same for each group of maps.
    credit_by_group: [[u64; 2]; GROUPS],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rating {
    pub(crate) points: f64,
    /// Half the width of its 95 % interval.
    pub(crate) margin: f64,
}

/// A robot's strength as the logarithm of its odds, with the variance that it would have if games were independent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub(crate) strength: f64,
    pub(crate) variance: f64,
}

impl Duels {
    pub(crate) fn new(robots: usize, measure: Measure) -> Self {
        let mut duels = Self {
            measure,
            pairs: Vec::new(),
        };
        duels.grow_to(robots);
        duels
    }

    /// Makes room for robots that have come later.
    pub(crate) fn grow_to(&mut self, robots: usize) {
        for earlier in self.pairs.len()..robots {
            self.pairs.push(vec![None; earlier]);
        }
    }

    pub(crate) fn add_game<R: Copy + Ord + Into<usize>>(
        &mut self,
        map: u64,
        robots: &[R],
        ranks: &[u8],
    ) {
        let is_first_seat = |seat: usize| !robots[..seat].contains(&robots[seat]);
        for seat in 0..robots.len() {
            for rival in (0..robots.len()).filter(|&rival| robots[rival] < robots[seat]) {
                let pair = self.pairs[robots[seat].into()][robots[rival].into()]
                    .get_or_insert_with(Pair::new);
                for (side, [own, other]) in [[seat, rival], [rival, seat]].into_iter().enumerate() {
                    let credit = self.measure.credit(ranks, own, other);
                    pair.credit[side] += credit;
                    pair.credit_by_group[map as usize % GROUPS][side] += credit;
                    if is_first_seat(other) {
                        pair.won += share_of_win(ranks, own);
                    }
                }
                if is_first_seat(seat) && is_first_seat(rival) {
                    pair.met += 1;
                }
            }
        }
    }

    /// The ratings alone, which average 0.
    pub(crate) fn points(&self) -> Vec<f64> {
        let strengths = self.strengths();
        strengths.iter().map(|strength| POINTS * strength).collect()
    }

    /// The ratings with their margins, which average 0.
    pub(crate) fn ratings(&self, stop: Stop) -> Vec<Rating> {
        self.ratings_around(&[], stop)
    }

    /// The ratings with their margins, where 0 is the average of the robots in `centre`. A margin is the jackknife's
    /// over maps, and never less than if games were independent.
    pub(crate) fn ratings_around(&self, centre: &[usize], stop: Stop) -> Vec<Rating> {
        let strengths = self.strengths();
        let shares = self.shares_of_centre(centre);
        let known = curvature(&self.meetings(Pair::earned), &strengths);
        let mut refits = Vec::new();
        for group in 0..GROUPS {
            let is_filled = |(_, pair): (_, &Pair)| pair.credit_by_group[group] != [0, 0];
            if self.each_pair().any(is_filled) {
                let others = self.meetings(|pair| pair.earned_without(group));
                refits.push(centred(&refit(&others, strengths.clone(), &known), &shares));
            }
        }
        let mut ratings = Vec::new();
        for (robot, estimate) in self.estimates_of(&strengths, &shares).iter().enumerate() {
            let refitted = Vec::from_iter(refits.iter().map(|refit| refit[robot]));
            let margin = jackknife(&refitted).max(Z * estimate.variance.sqrt());
            ratings.push(Rating {
                points: POINTS * estimate.strength,
                margin: POINTS * margin * stop.widening(),
            });
        }
        ratings
    }

    /// A quicker look than [`ratings_around`](Self::ratings_around), for choosing games.
    pub(crate) fn estimates_around(&self, centre: &[usize]) -> Vec<Estimate> {
        self.estimates_of(&self.strengths(), &self.shares_of_centre(centre))
    }

    fn estimates_of(&self, strengths: &[f64], shares: &[f64]) -> Vec<Estimate> {
        let halves = |pair: &Pair| [pair.worth(self.measure) / 2.0; 2];
        let information = curvature(&self.meetings(halves), strengths);
        let mut estimates = Vec::new();
        for (robot, strength) in centred(strengths, shares).into_iter().enumerate() {
            let mut lead_over_centre = Vec::from_iter(shares.iter().map(|share| -share));
            lead_over_centre[robot] += 1.0;
            let variance = information.variance(lead_over_centre);
            estimates.push(Estimate { strength, variance });
        }
        estimates
    }

    /// Each robot's share in the average that is called 0. One that has met nobody has none, since it could be
    /// anywhere. If that leaves none of `centre`, all robots that have met somebody share it.
    fn shares_of_centre(&self, centre: &[usize]) -> Vec<f64> {
        let mut has_met = vec![false; self.pairs.len()];
        for robot in self.each_pair().flat_map(|(robots, _)| robots) {
            has_met[robot] = true;
        }
        let mut members = Vec::from_iter(centre.iter().copied().filter(|&robot| has_met[robot]));
        if members.is_empty() {
            members.extend((0..has_met.len()).filter(|&robot| has_met[robot]));
        }
        let mut shares = vec![0.0; has_met.len()];
        for &robot in &members {
            shares[robot] = 1.0 / members.len() as f64;
        }
        shares
    }

    fn strengths(&self) -> Vec<f64> {
        fit(&self.meetings(Pair::earned), vec![0.0; self.pairs.len()])
    }

    fn meetings(&self, earned: impl Fn(&Pair) -> [f64; 2]) -> Vec<Meeting> {
        let meeting = |(robots, pair)| Meeting {
            robots,
            earned: earned(pair),
        };
        self.each_pair().map(meeting).collect()
    }

    fn each_pair(&self) -> impl Iterator<Item = ([usize; 2], &Pair)> {
        self.pairs.iter().enumerate().flat_map(|(later, row)| {
            let pairs = row.iter().enumerate();
            pairs.filter_map(move |(earlier, pair)| Some(([later, earlier], pair.as_deref()?)))
        })
    }
}

impl Pair {
    fn new() -> Box<Self> {
        Box::new(Self {
            met: 0,
            won: 0,
            credit: [0; 2],
            credit_by_group: [[0; 2]; GROUPS],
        })
    }

    fn earned(&self) -> [f64; 2] {
        self.credit.map(in_games)
    }

    fn earned_without(&self, group: usize) -> [f64; 2] {
        [0, 1].map(|side| in_games(self.credit[side] - self.credit_by_group[group][side]))
    }

    /// How many games between these two alone would tell as much as their meetings did.
    fn worth(&self, measure: Measure) -> f64 {
        match measure {
            Measure::Rank => self.met as f64,
            // In Luce's model, the information falls with the square of the chance that one of the two wins.
            Measure::Wins => in_games(self.won).powi(2) / self.met as f64,
        }
    }
}

fn in_games(credit: u64) -> f64 {
    credit as f64 / FULL_CREDIT as f64
}

/// The strengths less their average, in which each has this share.
fn centred(strengths: &[f64], shares: &[f64]) -> Vec<f64> {
    let average: f64 = strengths.iter().zip(shares).map(|(a, b)| a * b).sum();
    Vec::from_iter(strengths.iter().map(|strength| strength - average))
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

#[cfg(test)]
mod tests {
    use grab_game::{Ending, Outcome, Rng};

    use super::*;

    #[test]
    fn three_wins_in_four_are_191_points() {
        let mut duels = Duels::new(2, Measure::Wins);
        for game in 0..40_000 {
            let ranks = if game % 4 == 0 { [2, 1] } else { [1, 2] };
            duels.add_game(game / 4, &[0u8, 1], &ranks);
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
                duels.add_game(map, &[0u8, 1, 1, 2], ranks);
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
                    duels.add_game(map, &[0u8, 1, 2, 3], outcome.ranks());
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

    #[test]
    fn robots_that_never_met_the_centre_do_not_widen_its_margins() {
        let margins = |robots: usize, centre: &[usize]| {
            let mut duels = Duels::new(robots, Measure::Wins);
            for map in 0..1000 {
                let ranks = if map % 3 == 0 { [2, 1] } else { [1, 2] };
                duels.add_game(map, &[0u8, 1], &ranks);
                if robots >= 4 {
                    duels.add_game(map, &[2u8, 3], &ranks);
                }
            }
            let ratings = duels.ratings_around(centre, Stop::Planned);
            Vec::from_iter(ratings.iter().map(|rating| rating.margin.round()))
        };
        assert_eq!(margins(2, &[]), [11.0, 11.0]);
        assert_eq!(margins(3, &[])[..2], [11.0, 11.0]);
        assert_eq!(margins(4, &[0, 1]), [11.0, 11.0, 1362.0, 1362.0]);
    }
}

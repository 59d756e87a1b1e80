//! The figures of a report, as `--json` prints them.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use grab_game::Seed;
use grab_match::FaultKind;
use grab_play::GameKind;
use serde::Serialize;

use crate::Measure;

/// The results of a tournament. It prints as tables, and serialises as what `--json` prints.
///
/// Apart from times, it depends only on which games were played, and never on their order.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The game.
    pub game: GameKind,
    /// The tournament's seed.
    pub seed: Seed,
    /// The seats in each game.
    pub seats: usize,
    /// Whether options were drawn for each map.
    pub random_options: bool,
    /// The options that all games had.
    pub options: BTreeMap<String, String>,
    /// How many seeded moves began each game.
    pub openings: u32,
    /// What the ratings go by.
    pub by: Measure,
    /// The games played.
    pub games: u64,
    /// The maps that they were played on.
    pub maps: u64,
    /// The maps among them that repeated a game of an earlier map, and so are no further evidence.
    pub repeated_maps: u64,
    /// The moves in them, passes included.
    pub moves: u64,
    /// The games that were stopped and decided by the standings.
    pub adjudicated: u64,
    /// The games in which the first place was shared.
    pub draws: u64,
    /// The robots, in the order in which they were first named.
    pub robots: Vec<Standing>,
    /// Wins by seat, by map size, and by each option that is a choice.
    pub breakdowns: Vec<Breakdown>,
    /// How many games lasted how long.
    pub lengths: Vec<Bin>,
    /// The games that the logs should hold and do not.
    pub missing: Numbers,
    /// The games that they hold more than once.
    pub doubled: Numbers,
    /// Whatever should be known before the figures are trusted, in sentences.
    pub notes: Vec<String>,
}

impl Report {
    /// The robots with their indices, the highest rating first.
    pub(super) fn ranking(&self) -> Vec<(usize, &Standing)> {
        let mut ranking = Vec::from_iter(self.robots.iter().enumerate());
        ranking.sort_by(|(_, a), (_, b)| a.cmp_place(b));
        ranking
    }
}

/// One robot's results. A figure is `None` if the robot played no game to give it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// Its name with any parameters, as plain text.
    pub name: String,
    /// The games in which it had at least one seat.
    pub games: u64,
    /// The games that one of its seats won alone, adjudicated ones included.
    pub wins: u64,
    /// Its wins that were not adjudicated.
    pub conquests: u64,
    /// The games in which it shared the first place.
    pub draws: u64,
    /// Its faults, illegal moves included.
    pub faults: u64,
    /// Wins for each game, from 0 to 1.
    pub win_rate: Option<f64>,
    /// The 95 % interval of the win rate.
    pub win_rate_interval: [f64; 2],
    /// The win rate of an average robot: its share of the seats in its games, times the share of games that are not drawn.
    pub par: Option<f64>,
    /// The mean rank of its seats, from 1.
    pub mean_rank: Option<f64>,
    /// Its rating by the report's measure. The average is 0, and a lead of 400 points means odds of 10 to 1.
    pub rating: Option<f64>,
    /// Half the width of the rating's 95 % interval.
    pub rating_margin: Option<f64>,
    /// Its processor time for a move. This alone differs from run to run.
    pub seconds_per_move: Option<f64>,
    /// How it did against each robot of the report.
    pub against: Vec<Duel>,
    /// Its faults by kind.
    pub fault_kinds: Vec<FaultCount>,
    /// Its worst losses, the worst first.
    pub worst_losses: Vec<Loss>,
}

impl Standing {
    /// The order of a table: the higher rating first, and of two with the same, the better mean rank.
    pub(crate) fn cmp_place(&self, other: &Self) -> Ordering {
        let rating = |robot: &Self| robot.rating.unwrap_or(f64::NEG_INFINITY);
        let rank = |robot: &Self| robot.mean_rank.unwrap_or(f64::INFINITY);
        let by_rating = rating(other).total_cmp(&rating(self));
        by_rating.then(rank(self).total_cmp(&rank(other)))
    }
}

/// How often a seat of one robot finished ahead of a seat of another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Duel {
    /// Times ahead.
    pub ahead: u64,
    /// Times level.
    pub level: u64,
    /// Times behind.
    pub behind: u64,
}

impl Duel {
    /// The share of times ahead, level counting half; `None` if they never met.
    pub fn share(self) -> Option<f64> {
        let met = self.ahead + self.level + self.behind;
        (met > 0).then(|| (self.ahead as f64 + self.level as f64 / 2.0) / met as f64)
    }
}

/// A robot's faults of one kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FaultCount {
    /// The kind.
    pub kind: FaultKind,
    /// How many there were.
    pub count: u64,
    /// The number of the first game that had one.
    pub game: u64,
    /// What happened there, as a phrase that follows the robot's name.
    pub cause: String,
}

/// A game that a robot lost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Loss {
    /// The game's number.
    pub game: u64,
    /// The robot's best seat in it.
    pub seat: usize,
    /// That seat's rank.
    pub rank: u8,
    /// That seat's score.
    pub score: i64,
    /// The highest score.
    pub best_score: i64,
    /// How long the game lasted.
    pub rounds: u32,
    /// The shell command that shows it, if it is in a log.
    #[serde(skip)]
    pub command: Option<String>,
}

/// Wins, split by one property.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Breakdown {
    /// The property: `seat`, `map size`, or an option's name.
    pub by: String,
    /// A group for each of its values.
    pub groups: Vec<Group>,
}

/// The games that have one value of a property. Its lists have an entry for each robot of the report.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Group {
    /// The value, as plain text.
    pub label: String,
    /// The games that the robot played.
    pub games: Vec<u64>,
    /// Those that it won.
    pub wins: Vec<u64>,
}

/// The games that lasted a range of rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Bin {
    /// The fewest and the most rounds.
    pub rounds: [u64; 2],
    /// The number of games.
    pub games: u64,
}

/// Some games, by number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Numbers {
    /// How many there are.
    pub count: u64,
    /// The first and the last number of each unbroken run of them, for at most 1,000 runs.
    pub ranges: Vec<[u64; 2]>,
}

impl Numbers {
    const RANGES_KEPT: usize = 1000;

    pub(crate) fn of(ascending: impl Iterator<Item = u64>) -> Self {
        let mut numbers = Self::default();
        for number in ascending {
            numbers.count += 1;
            if let Some([_, last]) = numbers.ranges.last_mut()
                && *last + 1 == number
            {
                *last = number;
            } else if numbers.ranges.len() < Self::RANGES_KEPT {
                numbers.ranges.push([number, number]);
            }
        }
        numbers
    }
}

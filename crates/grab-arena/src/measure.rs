//! What counts as doing well.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use grab_game::text::{fold, unknown};
use serde::{Deserialize, Serialize};

/// One game's worth of credit. Up to 16 seats can share it without a remainder, so sums do not depend on their order.
pub(crate) const FULL_CREDIT: u64 = 720_720;

/// What ratings and verdicts go by. With two seats, both measures are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// Only the first place counts. Seats that share it split the win.
    #[default]
    Wins,
    /// Every seat that a robot finishes ahead of counts, and a tie counts half.
    Rank,
}

impl Measure {
    const ALL: [Measure; 2] = [Measure::Wins, Measure::Rank];

    fn name(self) -> &'static str {
        match self {
            Measure::Wins => "wins",
            Measure::Rank => "rank",
        }
    }

    /// What a rating means, in a sentence.
    pub(crate) fn legend(self) -> &'static str {
        match self {
            Measure::Wins => {
                "Rated by wins for each seat, split in a draw: a lead of 400 points is 10 times as many."
            }
            Measure::Rank => {
                "Rated by rank, a tie counting half: a lead of 400 points is odds of 10 to 1 of finishing ahead."
            }
        }
    }

    pub(crate) fn other(self) -> Self {
        match self {
            Measure::Wins => Measure::Rank,
            Measure::Rank => Measure::Wins,
        }
    }

    /// What a seat earns against a rival seat in one game. By wins, two losers earn nothing against each other.
    pub(crate) fn credit(self, ranks: &[u8], seat: usize, rival: usize) -> u64 {
        match self {
            Measure::Wins => share_of_win(ranks, seat),
            Measure::Rank => match ranks[seat].cmp(&ranks[rival]) {
                Ordering::Less => FULL_CREDIT,
                Ordering::Equal => FULL_CREDIT / 2,
                Ordering::Greater => 0,
            },
        }
    }
}

/// A seat's part of the first place, out of [`FULL_CREDIT`].
pub(crate) fn share_of_win(ranks: &[u8], seat: usize) -> u64 {
    if ranks[seat] != 1 {
        return 0;
    }
    let winners = ranks.iter().filter(|&&rank| rank == 1).count();
    FULL_CREDIT / winners as u64
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that no [`Measure`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", unknown("measure", .0, &Measure::ALL.map(Measure::name)))]
pub struct UnknownMeasure(String);

impl FromStr for Measure {
    type Err = UnknownMeasure;

    fn from_str(name: &str) -> Result<Self, UnknownMeasure> {
        let found = Self::ALL.into_iter().find(|it| it.name() == fold(name));
        found.ok_or_else(|| UnknownMeasure(name.to_owned()))
    }
}

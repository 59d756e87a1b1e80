//! Moves, and the reasons for refusing one.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{CountryId, Sources};

/// What a player does on a turn.
///
/// In JSON it is `"pass"`, `{"gather": {"target": 4, "sources": [2, 9]}}` or the same with `"attack"`.
///
/// ```
/// use grab_core::{CountryId, Move};
///
/// let attack = Move::attack(CountryId(4), [CountryId(2), CountryId(9)]);
/// assert_eq!(attack.to_string(), "attack 4 from 2, 9");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Move {
    /// Do nothing. Countries grow all the same.
    #[default]
    Pass,
    /// Bring the spare armies of the sources to one of your countries.
    Gather {
        /// Your country that receives the armies.
        target: CountryId,
        /// Your countries next to it.
        sources: Sources,
    },
    /// Strike another player's country from each source in turn, until it falls.
    Attack {
        /// The country to take.
        target: CountryId,
        /// Your countries next to it, in the order in which they strike.
        sources: Sources,
    },
}

impl Move {
    /// A gather at `target`. The rules judge it when it is played.
    #[inline]
    pub fn gather(target: CountryId, sources: impl IntoIterator<Item = CountryId>) -> Move {
        Move::Gather {
            target,
            sources: sources.into_iter().collect(),
        }
    }

    /// An attack on `target`. The rules judge it when it is played.
    #[inline]
    pub fn attack(target: CountryId, sources: impl IntoIterator<Item = CountryId>) -> Move {
        Move::Attack {
            target,
            sources: sources.into_iter().collect(),
        }
    }

    /// The country gathered at or attacked; `None` for a pass.
    #[inline]
    pub fn target(&self) -> Option<CountryId> {
        match *self {
            Move::Pass => None,
            Move::Gather { target, .. } | Move::Attack { target, .. } => Some(target),
        }
    }

    /// The countries that the armies come from; none for a pass.
    #[inline]
    pub fn sources(&self) -> &[CountryId] {
        match self {
            Move::Pass => &[],
            Move::Gather { sources, .. } | Move::Attack { sources, .. } => sources,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Pass => return f.write_str("pass"),
            Move::Gather { target, .. } => write!(f, "gather at {target} from ")?,
            Move::Attack { target, .. } => write!(f, "attack {target} from ")?,
        }
        match self.sources() {
            [] => f.write_str("nowhere"),
            [first, rest @ ..] => {
                first.fmt(f)?;
                for source in rest {
                    write!(f, ", {source}")?;
                }
                Ok(())
            }
        }
    }
}

/// Why a move was refused: the rule, and the country that broke it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// Nobody moves once the game has ended.
    #[error("the game is over")]
    GameOver,
    /// The map has no country with this id.
    #[error("there is no country {0} on this map")]
    NoSuchCountry(CountryId),
    /// The target is a mountain.
    #[error("country {0} is a mountain, which nobody can enter")]
    Mountain(CountryId),
    /// A gather's target is another player's.
    #[error("country {0} is not yours, so you cannot gather there")]
    GatherAbroad(CountryId),
    /// An attack's target is the mover's.
    #[error("country {0} is yours, so you cannot attack it")]
    AttackOwn(CountryId),
    /// A move on this target lists no source.
    #[error("the move on country {0} has no source; it needs a country of yours next to it")]
    NoSources(CountryId),
    /// A source is not the mover's.
    #[error("source {0} is not yours")]
    ForeignSource(CountryId),
    /// A source is no neighbour of the target.
    #[error("source {country} is not a neighbour of the target, {target}")]
    NotNeighbour {
        /// The source.
        country: CountryId,
        /// The target.
        target: CountryId,
    },
    /// A source is listed more than once.
    #[error("source {0} is listed more than once")]
    RepeatedSource(CountryId),
}

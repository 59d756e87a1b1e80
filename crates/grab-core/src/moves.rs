//! Moves, and the reasons for refusing one.

use std::fmt;
use std::ops::Deref;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{CountryId, Map};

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
                rest.iter().try_for_each(|source| write!(f, ", {source}"))
            }
        }
    }
}

/// The ordered sources of a [`Move`], held without allocating. Collect it from an iterator and read it as a slice.
///
/// It keeps one country more than any country has neighbours and drops the rest, so a list that is too long stays too
/// long, and is refused when played.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Sources {
    /// Unused entries are 0, so that the derived comparisons hold.
    ids: [CountryId; Sources::ROOM],
    len: u16,
}

impl Sources {
    pub(crate) const ROOM: usize = Map::MAX_NEIGHBOURS + 1;

    /// The first `count` of some slots, whatever the others hold.
    #[inline]
    pub(crate) fn first_of(slots: &[u16; Sources::ROOM], count: u8) -> Sources {
        const ROOM: usize = Sources::ROOM;
        /// A window on this keeps as many slots as it has ones.
        const KEPT: [[u16; ROOM]; 2] = [[u16::MAX; ROOM], [0; ROOM]];
        let len = usize::from(count).min(ROOM);
        let kept = &KEPT.as_flattened()[ROOM - len..][..ROOM];
        Sources {
            ids: std::array::from_fn(|slot| CountryId(slots[slot] & kept[slot])),
            len: len as u16,
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, country: CountryId) {
        if let Some(slot) = self.ids.get_mut(usize::from(self.len)) {
            *slot = country;
            self.len += 1;
        }
    }

    /// Pushes without a branch. There must be room.
    #[inline]
    pub(crate) fn push_if(&mut self, country: CountryId, wanted: bool) {
        self.ids[usize::from(self.len) % Sources::ROOM] = CountryId(country.0 * u16::from(wanted));
        self.len += u16::from(wanted);
    }

    /// Every slot, the unused ones included.
    #[inline]
    pub(crate) fn slots(&self) -> &[CountryId; Sources::ROOM] {
        &self.ids
    }
}

impl Deref for Sources {
    type Target = [CountryId];

    #[inline]
    fn deref(&self) -> &[CountryId] {
        &self.ids[..usize::from(self.len)]
    }
}

impl FromIterator<CountryId> for Sources {
    #[inline]
    fn from_iter<I: IntoIterator<Item = CountryId>>(countries: I) -> Self {
        let mut sources = Sources::default();
        countries
            .into_iter()
            .take(Sources::ROOM)
            .for_each(|country| sources.push(country));
        sources
    }
}

impl fmt::Debug for Sources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(self.iter().map(|country| country.0))
            .finish()
    }
}

impl Serialize for Sources {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Sources {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct List;

        impl<'de> Visitor<'de> for List {
            type Value = Sources;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list of country ids")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Sources, A::Error> {
                let mut sources = Sources::default();
                while let Some(country) = list.next_element()? {
                    sources.push(country);
                }
                Ok(sources)
            }
        }

        deserializer.deserialize_seq(List)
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

//! The list of countries that a move draws its armies from.

use std::fmt;
use std::ops::Deref;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::CountryId;
use crate::limits::MAX_NEIGHBOURS;

/// The ordered sources of a [`Move`](crate::Move), held without allocating. Collect it from an iterator and read it as a slice.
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
    pub(crate) const ROOM: usize = MAX_NEIGHBOURS + 1;

    /// The first `count` of some slots, whatever the others hold.
    #[inline]
    pub(crate) fn first_of(slots: &[u16; Sources::ROOM], count: u8) -> Sources {
        const ROOM: usize = Sources::ROOM;
        // Every move of a compiled robot passes through here, so the unused slots are zeroed without a branch. The
        // `ROOM` masks that start `len` places before the middle of this table are `len` full ones and then zeros.
        const MASKS: [[u16; ROOM]; 2] = [[u16::MAX; ROOM], [0; ROOM]];
        let len = usize::from(count).min(ROOM);
        let masks = &MASKS.as_flattened()[ROOM - len..][..ROOM];
        Sources {
            ids: std::array::from_fn(|slot| CountryId(slots[slot] & masks[slot])),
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

    /// Pushes the country if it is `wanted`. There must be room. This is in a hot loop, so it has no branch: an
    /// unwanted country writes 0 to the next slot, and the length stays as it is.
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
        // Robots call this in their hot loops, where `for_each` runs filters and chains faster than `for` does.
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

//! Neighbour lists laid out for speed.
//!
//! A loop over a list of varying length ends in a branch that the processor often guesses wrong, which costs more than
//! the work in it. So each list is padded to a fixed number of lanes, with entries that do not affect the result.

use crate::{CountryId, Sources};

/// How many neighbours are handled at a time. One country in a hundred has more.
pub(crate) const LANES: usize = 8;

/// A country's neighbours, padded with the country itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Neighbours {
    slots: [CountryId; Sources::ROOM],
    len: u8,
}

impl Neighbours {
    pub(crate) fn new(country: CountryId, list: &Sources) -> Neighbours {
        let slots = std::array::from_fn(|slot| {
            if slot < list.len() {
                list.slots()[slot]
            } else {
                country
            }
        });
        Neighbours {
            slots,
            len: list.len() as u8,
        }
    }

    #[inline]
    pub(crate) fn as_slice(&self) -> &[CountryId] {
        &self.slots[..usize::from(self.len)]
    }

    /// Whether `other` is a neighbour or the country itself. It compares every slot, so that it is vectorised.
    #[inline]
    pub(crate) fn reaches(&self, other: CountryId) -> bool {
        self.slots
            .iter()
            .fold(false, |found, &slot| found | (slot == other))
    }

    /// The neighbours and then the padding, if they fit in the lanes.
    #[inline]
    pub(crate) fn lanes(&self) -> Option<&[CountryId; LANES]> {
        if usize::from(self.len) <= LANES {
            self.slots.first_chunk()
        } else {
            None
        }
    }

    /// Visits the neighbours in order, and then the country itself once for each lane of padding.
    #[inline]
    pub(crate) fn visit_padded(&self, mut visit: impl FnMut(CountryId)) {
        for &slot in &self.slots[..LANES] {
            visit(slot);
        }
        if usize::from(self.len) > LANES {
            for &slot in &self.as_slice()[LANES..] {
                visit(slot);
            }
        }
    }

    /// The neighbours that pass a test. The test is also called on the padding, where its answer is ignored.
    #[inline]
    pub(crate) fn select(&self, passes: impl Fn(CountryId) -> bool) -> Sources {
        let mut selected = Sources::default();
        let mut place = 0;
        self.visit_padded(|other| {
            selected.push_if(other, (place < self.len) & passes(other));
            place += 1;
        });
        selected
    }
}

/// A country's first neighbours, laid out for adding up a number of each. The padding is an id that no country has,
/// and on a small map no country has its low byte either. So its number stays 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SumLanes {
    pub(crate) lanes: [CountryId; LANES],
    /// Whether the country has more neighbours than there are lanes.
    pub(crate) overflows: bool,
}

impl SumLanes {
    const PADDING: CountryId = CountryId(u16::MAX);

    pub(crate) fn new(list: &Sources) -> SumLanes {
        let lanes = std::array::from_fn(|lane| {
            if lane < list.len() {
                list.slots()[lane]
            } else {
                Self::PADDING
            }
        });
        SumLanes {
            lanes,
            overflows: list.len() > LANES,
        }
    }
}

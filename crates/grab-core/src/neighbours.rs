//! Neighbour lists laid out for speed.
//!
//! A loop over a list of varying length ends in a branch that the processor often guesses wrong, which costs more than
//! the work in it. So each list is padded to a fixed number of lanes, with entries that do not affect the result.

use crate::{CountryId, Map, Sources};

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

    /// Whether `other` is a neighbour or the country itself.
    #[inline]
    pub(crate) fn reaches(&self, other: CountryId) -> bool {
        self.slots
            .iter()
            .fold(false, |found, &slot| found | (slot == other))
    }

    /// The neighbours and then the padding, if they fit in the lanes.
    #[inline]
    pub(crate) fn lanes(&self) -> Option<&[CountryId; LANES]> {
        self.slots
            .first_chunk()
            .filter(|_| usize::from(self.len) <= LANES)
    }

    /// The neighbours and then the padding.
    #[inline]
    pub(crate) fn slots(&self) -> &[CountryId; Sources::ROOM] {
        &self.slots
    }

    /// Visits the neighbours in order, and then maybe the country itself.
    #[inline]
    pub(crate) fn visit_padded(&self, mut visit: impl FnMut(CountryId)) {
        self.slots[..LANES].iter().for_each(|&slot| visit(slot));
        if usize::from(self.len) > LANES {
            self.as_slice()[LANES..]
                .iter()
                .for_each(|&slot| visit(slot));
        }
    }

    /// The neighbours that pass a test, which may also be shown the country itself.
    #[inline]
    pub(crate) fn select(&self, passes: impl Fn(CountryId) -> bool) -> Sources {
        let (mut selected, mut place) = (Sources::default(), 0);
        self.visit_padded(|other| {
            selected.push_if(other, (place < self.len) & passes(other));
            place += 1;
        });
        selected
    }
}

/// A number for each country, to be added up over neighbourhoods. Any `u16` indexes it, which saves checking them.
pub(crate) struct Weights(Box<[f64; 1 << u16::BITS]>);

/// The first lanes of a country's neighbours, padded with an id that no country has, and whose weight stays 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Summands {
    lanes: [CountryId; LANES],
    overflows: bool,
}

impl Summands {
    const PADDING: CountryId = CountryId(Map::MAX_COUNTRIES as u16);

    pub(crate) fn new(list: &Sources) -> Summands {
        let lanes = std::array::from_fn(|lane| {
            if lane < list.len() {
                list.slots()[lane]
            } else {
                Self::PADDING
            }
        });
        Summands {
            lanes,
            overflows: list.len() > LANES,
        }
    }
}

impl Weights {
    pub(crate) fn new() -> Weights {
        Weights(
            vec![0.0; 1 << u16::BITS]
                .try_into()
                .expect("the length is the array's"),
        )
    }

    /// Gives these countries a weight, and the map's others 0.
    #[inline]
    pub(crate) fn assign(
        &mut self,
        map: &Map,
        countries: impl Iterator<Item = CountryId>,
        weight: impl Fn(CountryId) -> f64,
    ) {
        self.0[..map.country_count()].fill(0.0);
        countries.for_each(|country| self.0[country.index()] = weight(country));
    }

    /// The weights of a country's neighbours, added in their order. Adding the zeros changes no bit of the sum.
    #[inline]
    pub(crate) fn around(&self, map: &Map, country: CountryId) -> f64 {
        let Summands {
            lanes: [first, rest @ ..],
            overflows,
        } = &map.summands[country];
        let sum = rest.iter().fold(self.0[first.index()], |sum, other| {
            sum + self.0[other.index()]
        });
        if *overflows {
            self.add_overflow(sum, map, country)
        } else {
            sum
        }
    }

    #[cold]
    fn add_overflow(&self, sum: f64, map: &Map, country: CountryId) -> f64 {
        map.neighbours(country)[LANES..]
            .iter()
            .fold(sum, |sum, other| sum + self.0[other.index()])
    }
}

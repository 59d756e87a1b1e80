//! Country ids, and sets of them.

use std::fmt;
use std::ops::{Index, IndexMut};

use grab_game::Spot;
use serde::{Deserialize, Serialize};

use crate::limits::SMALL_MAP;

/// A country, counted from 0. It indexes any slice or `Vec` that has an entry for each country.
///
/// ```
/// use grab_core::CountryId;
///
/// let mut danger = vec![0.0; 140];
/// danger[CountryId(7)] += 2.5;
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
#[repr(transparent)]
pub struct CountryId(pub u16);

impl CountryId {
    /// The id as an index into a list with an entry for each country.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The first `count` ids, in order.
    #[inline]
    pub(crate) fn all(
        count: usize,
    ) -> impl DoubleEndedIterator<Item = CountryId> + ExactSizeIterator + Clone {
        (0..count as u16).map(CountryId)
    }
}

impl fmt::Display for CountryId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl From<CountryId> for Spot {
    fn from(country: CountryId) -> Spot {
        Spot(country.0, 0)
    }
}

macro_rules! index_by_country {
    ($($list:ty),*) => {$(
        impl<T> Index<CountryId> for $list {
            type Output = T;

            #[inline]
            fn index(&self, country: CountryId) -> &T {
                &self[country.index()]
            }
        }

        impl<T> IndexMut<CountryId> for $list {
            #[inline]
            fn index_mut(&mut self, country: CountryId) -> &mut T {
                &mut self[country.index()]
            }
        }
    )*};
}

index_by_country!([T], Vec<T>);

/// How many countries one word of a bit set holds.
pub(crate) const WORD_BITS: usize = u64::BITS as usize;

/// Puts a country into a bit set, or takes it out.
#[inline]
pub(crate) fn set_member(set: &mut [u64], country: CountryId, member: bool) {
    let word = &mut set[country.index() / WORD_BITS];
    let bit = country.index() % WORD_BITS;
    *word = *word & !(1 << bit) | u64::from(member) << bit;
}

/// A bit set of countries on a small map.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SmallSet(pub(crate) [u64; SMALL_MAP.div_ceil(WORD_BITS)]);

impl SmallSet {
    pub(crate) fn of(countries: &[CountryId]) -> SmallSet {
        let mut set = SmallSet::default();
        for &country in countries {
            // An id that is too high belongs to a map that is about to be refused.
            if let Some(word) = set.0.get_mut(country.index() / WORD_BITS) {
                *word |= 1 << (country.index() % WORD_BITS);
            }
        }
        set
    }

    #[inline]
    pub(crate) fn add_all(&mut self, other: &SmallSet) {
        for (own, word) in self.0.iter_mut().zip(other.0) {
            *own |= word;
        }
    }
}

/// The countries of a bit set, by ascending id.
#[derive(Clone)]
pub(crate) struct Members<W> {
    words: W,
    /// The bits of the present word that have not been visited.
    rest: u64,
    /// The first id past the word in `rest`.
    end: usize,
}

impl<W: Iterator<Item = u64>> Members<W> {
    #[inline]
    pub(crate) fn of(words: W) -> Self {
        Members {
            words,
            rest: 0,
            end: 0,
        }
    }
}

impl<W: Iterator<Item = u64>> Iterator for Members<W> {
    type Item = CountryId;

    #[inline]
    fn next(&mut self) -> Option<CountryId> {
        while self.rest == 0 {
            self.rest = self.words.next()?;
            self.end += WORD_BITS;
        }
        let index = self.end - WORD_BITS + self.rest.trailing_zeros() as usize;
        self.rest &= self.rest - 1;
        Some(CountryId(index as u16))
    }

    /// The same walk as [`next`](Self::next) in two nested loops, which is faster. Hot loops rely on it.
    #[inline]
    fn fold<B, F: FnMut(B, CountryId) -> B>(self, mut state: B, mut step: F) -> B {
        let Members {
            mut words,
            mut rest,
            mut end,
        } = self;
        loop {
            while rest != 0 {
                state = step(
                    state,
                    CountryId((end - WORD_BITS + rest.trailing_zeros() as usize) as u16),
                );
                rest &= rest - 1;
            }
            let Some(word) = words.next() else {
                return state;
            };
            rest = word;
            end += WORD_BITS;
        }
    }
}

//! A set of countries that changes little and is gone through often.

use crate::CountryId;
use crate::country::WORD_BITS;

/// A bit set that also keeps its members in a list. A loop over the list ends once, where one over the bits ends in
/// every word, at a branch that the processor often guesses wrong.
#[derive(Default)]
pub(crate) struct ListedSet {
    words: Vec<u64>,
    members: Vec<CountryId>,
    /// Where each member is in the list.
    places: Vec<u16>,
}

impl ListedSet {
    /// An empty set, for a map with this many countries.
    pub(crate) fn new(countries: usize) -> ListedSet {
        ListedSet {
            words: vec![0; countries.div_ceil(WORD_BITS)],
            members: Vec::new(),
            places: vec![0; countries],
        }
    }

    /// The members, in no particular order.
    #[inline]
    pub(crate) fn members(&self) -> &[CountryId] {
        &self.members
    }

    /// Becomes the bit set with these words, and reports each country that leaves.
    #[inline]
    pub(crate) fn assign(
        &mut self,
        words: impl Iterator<Item = u64>,
        mut has_left: impl FnMut(CountryId),
    ) {
        for (number, (own, word)) in self.words.iter_mut().zip(words).enumerate() {
            let mut changed = std::mem::replace(own, word) ^ word;
            while changed != 0 {
                let bit = changed.trailing_zeros() as usize;
                changed &= changed - 1;
                let country = CountryId((number * WORD_BITS + bit) as u16);
                if word >> bit & 1 == 1 {
                    self.places[country] = self.members.len() as u16;
                    self.members.push(country);
                } else {
                    let place = self.places[country];
                    self.members.swap_remove(place.into());
                    if let Some(&moved) = self.members.get(usize::from(place)) {
                        self.places[moved] = place;
                    }
                    has_left(country);
                }
            }
        }
    }
}

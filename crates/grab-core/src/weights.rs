//! Fast sums over each country's neighbours, for Basic Robot's hot loops.

use crate::neighbours::{LANES, SumLanes};
use crate::{CountryId, Map};

/// A number for each country, to be added up over neighbourhoods.
///
/// It has an entry for every `u8` or for every `u16`, so indexing it needs no bounds check. A packed robot has to clear
/// fresh memory in each game, so a small map does not use the large one.
pub(crate) struct Weights<const ENTRIES: usize>(Box<[f64; ENTRIES]>);

pub(crate) type SmallWeights = Weights<{ 1 << u8::BITS }>;
pub(crate) type LargeWeights = Weights<{ 1 << u16::BITS }>;

impl<const ENTRIES: usize> Default for Weights<ENTRIES> {
    fn default() -> Self {
        let zeros = vec![0.0; ENTRIES].try_into();
        Weights(zeros.expect("the length is the array's"))
    }
}

impl<const ENTRIES: usize> Weights<ENTRIES> {
    /// Gives these countries a weight, and the map's others 0.
    #[inline]
    pub(crate) fn assign(
        &mut self,
        map: &Map,
        countries: impl Iterator<Item = CountryId>,
        mut weight: impl FnMut(CountryId) -> f64,
    ) {
        self.0[..map.country_count()].fill(0.0);
        // `for_each` reaches the tight loop in `Members::fold`, which a `for` loop would not.
        countries.for_each(|country| self.0[country.index() % ENTRIES] = weight(country));
    }

    /// For any country, the weights of its neighbours, added in their order. Adding the zeros changes no bit of the sum.
    #[inline]
    pub(crate) fn sums(&self, map: &Map) -> impl Fn(CountryId) -> f64 {
        let weights = &*self.0;
        let sum_lanes = &map.sum_lanes[..map.country_count()];
        move |country| {
            let SumLanes {
                lanes: [first, rest @ ..],
                overflows,
            } = &sum_lanes[country];
            let sum = rest
                .iter()
                .fold(weights[first.index() % ENTRIES], |sum, other| {
                    sum + weights[other.index() % ENTRIES]
                });
            if *overflows {
                self.add_overflow(sum, map, country)
            } else {
                sum
            }
        }
    }

    #[cold]
    fn add_overflow(&self, sum: f64, map: &Map, country: CountryId) -> f64 {
        map.neighbours(country)[LANES..]
            .iter()
            .fold(sum, |sum, other| sum + self.0[other.index()])
    }
}

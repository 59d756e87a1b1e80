//! The growth that follows every move.
//!
//! After the opening, few countries are below their capacity at any time: about one in 25 on a map of 1,400. So a large
//! board that is played on for long keeps a list of them. Any other board grows the whole map.

use crate::float::{greater, lesser};
use crate::{CountryId, Map};

/// A board without a list makes one in every such round. A robot's look ahead is mostly over before that.
const ROUNDS_BETWEEN_LISTS: u32 = 16;
/// Full countries leave the list in every such round.
const ROUNDS_BETWEEN_PRUNINGS: u32 = 4;
/// Growing a country from the list takes about as long as growing this many with the whole map.
const COST_OF_LISTED: usize = 3;

/// The countries that may be below their capacity.
///
/// It only saves work, so it is no part of a position: all are equal, and a clone has no list.
#[derive(Debug, Default)]
pub(crate) struct Growing {
    has_list: bool,
    list: Vec<Grower>,
    is_listed: Vec<bool>,
}

/// A country with its numbers from the map, which are quicker to reach here.
#[derive(Clone, Copy, Debug)]
struct Grower {
    country: CountryId,
    growth: f64,
    capacity: f64,
}

impl Growing {
    /// For when any country may have lost armies.
    #[inline]
    pub(crate) fn forget(&mut self) {
        self.has_list = false;
    }

    /// For when a move may take armies from its target and its sources.
    #[inline]
    pub(crate) fn include(&mut self, map: &Map, target: CountryId, sources: &[CountryId]) {
        if self.has_list {
            self.add(map, target);
            for &source in sources {
                self.add(map, source);
            }
        }
    }

    #[inline]
    fn add(&mut self, map: &Map, country: CountryId) {
        let was_listed = std::mem::replace(&mut self.is_listed[country], true);
        // This is hot and hard to predict, so it pushes in any case, and takes that back.
        self.list.push(Grower {
            country,
            growth: map.growth(country),
            capacity: map.capacity(country),
        });
        self.list
            .truncate(self.list.len() - usize::from(was_listed));
    }

    #[inline]
    pub(crate) fn grow(&self, map: &Map, armies: &mut [f64]) {
        if self.has_list {
            for grower in &self.list {
                grow(&mut armies[grower.country], grower.growth, grower.capacity);
            }
        } else {
            let numbers = map.growth.iter().zip(&map.capacities);
            for (armies, (&growth, &capacity)) in armies.iter_mut().zip(numbers) {
                grow(armies, growth, capacity);
            }
        }
    }

    /// Makes, prunes or gives up the list, at the end of a round.
    pub(crate) fn review(&mut self, map: &Map, armies: &[f64], round: u32) {
        if map.is_small() {
            return;
        }
        if self.has_list && round.is_multiple_of(ROUNDS_BETWEEN_PRUNINGS) {
            self.prune(armies);
        } else if round.is_multiple_of(ROUNDS_BETWEEN_LISTS) {
            self.make_list(map, armies);
        } else {
            return;
        }
        self.has_list = self.list.len() * COST_OF_LISTED <= armies.len();
    }

    fn prune(&mut self, armies: &[f64]) {
        let list = &mut self.list[..];
        let is_listed = &mut self.is_listed[..armies.len()];
        let mut kept = 0;
        // This loop is hot, so it has no branch: it writes every entry, and counts those that stay.
        for place in 0..list.len() {
            let grower = list[place];
            let stays = armies[grower.country] < grower.capacity;
            is_listed[grower.country] = stays;
            list[kept] = grower;
            kept += usize::from(stays);
        }
        self.list.truncate(kept);
    }

    #[cold]
    fn make_list(&mut self, map: &Map, armies: &[f64]) {
        self.list.clear();
        self.is_listed.clear();
        self.is_listed.resize(armies.len(), false);
        for country in map.countries() {
            if armies[country] < map.capacity(country) {
                self.add(map, country);
            }
        }
    }
}

impl Clone for Growing {
    fn clone(&self) -> Growing {
        Growing::default()
    }
}

impl PartialEq for Growing {
    fn eq(&self, _: &Growing) -> bool {
        true
    }
}

/// It has no branch, so that it is vectorised.
#[inline]
fn grow(armies: &mut f64, growth: f64, capacity: f64) {
    *armies = greater(lesser(*armies + growth, capacity), *armies);
}

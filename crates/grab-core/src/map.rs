//! The countries and who borders whom.

use grab_game::{Invalid, Options};

use crate::country::SmallSet;
use crate::neighbours::{Neighbours, SumLanes};
use crate::{CountryId, GrabOptions, Rules, Sources, limits};

/// The part of a game's geography that the rules use. It never changes. For shapes, see [`Outlines`](crate::Outlines).
///
/// Every method that takes a country panics if the map has no such country.
///
/// ```
/// use grab_core::Grab;
///
/// let view = Grab::example(7).snapshot();
/// let map = view.map();
/// let biggest = map.land().max_by_key(|&country| map.size(country)).unwrap();
/// assert!(map.neighbours(biggest).iter().all(|&other| map.neighbours(other).contains(&biggest)));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub(crate) sizes: Vec<u32>,
    pub(crate) capacities: Vec<f64>,
    /// What each country gains after a move.
    pub(crate) growth: Vec<f64>,
    pub(crate) neighbours: Vec<Neighbours>,
    pub(crate) sum_lanes: Vec<SumLanes>,
    /// Each country's neighbours once more, if the map is small. Otherwise it is empty.
    pub(crate) neighbour_sets: Vec<SmallSet>,
    mountains: Vec<bool>,
    land_size: u64,
}

/// A country as a set-up or another machine describes it.
pub(crate) struct UncheckedCountry {
    pub(crate) size: u32,
    pub(crate) mountain: bool,
    pub(crate) neighbours: Sources,
}

/// What is wrong with a country. It reads as a phrase that follows "country 7".
#[derive(Debug, thiserror::Error)]
enum CountryProblem {
    #[error("has size 0; the least is 1")]
    NoSize,
    #[error("has no owner, so it is a mountain and cannot have neighbours")]
    MountainWithNeighbours,
    #[error("has more than {} neighbours", Map::MAX_NEIGHBOURS)]
    TooManyNeighbours,
    #[error("has neighbour {neighbour}, but the last country is {last}")]
    NoSuchNeighbour { neighbour: CountryId, last: usize },
    #[error("is its own neighbour")]
    OwnNeighbour,
    #[error("must list each neighbour once, by ascending id")]
    Unsorted,
    #[error("has neighbour {0}, but is not among the neighbours of {0}")]
    NotMutual(CountryId),
}

impl Map {
    /// The most countries that a map has: 10,000.
    pub const MAX_COUNTRIES: usize = limits::MAX_COUNTRIES;
    /// The most neighbours that a country has: 15.
    pub const MAX_NEIGHBOURS: usize = limits::MAX_NEIGHBOURS;

    /// Checks the countries, the rules and the number of seats, and works out capacities and growth.
    pub(crate) fn new(
        countries: impl ExactSizeIterator<Item = UncheckedCountry>,
        rules: &Rules,
        seats: usize,
    ) -> Result<Map, Invalid> {
        GrabOptions::from(*rules).validate(seats)?;
        let count = countries.len();
        if !(1..=Map::MAX_COUNTRIES).contains(&count) {
            return Err(Invalid::new(format!(
                "a map has 1 to {} countries, not {count}",
                Map::MAX_COUNTRIES
            )));
        }
        let mut sizes = Vec::with_capacity(count);
        let mut mountains = Vec::with_capacity(count);
        let mut neighbours = Vec::with_capacity(count);
        let mut sum_lanes = Vec::with_capacity(count);
        let mut land_size = 0;
        for (id, country) in CountryId::all(count).zip(countries) {
            sizes.push(country.size);
            mountains.push(country.mountain);
            neighbours.push(Neighbours::new(id, &country.neighbours));
            sum_lanes.push(SumLanes::new(&country.neighbours));
            if !country.mountain {
                land_size += u64::from(country.size);
            }
        }
        let mut neighbour_sets = Vec::new();
        if count <= limits::SMALL_MAP {
            neighbour_sets.extend(neighbours.iter().map(|list| SmallSet::of(list.as_slice())));
        }
        let per_size = per_size(rules, sizes.iter().copied());
        let rate = per_size * rules.growth * 2.0 / seats as f64;
        let for_land = |value: &dyn Fn(u32) -> f64| {
            sizes
                .iter()
                .zip(&mountains)
                .map(|(&size, &mountain)| if mountain { 0.0 } else { value(size) })
                .collect()
        };
        let capacities = for_land(&|size| capacity(size, per_size));
        let growth = for_land(&|size| f64::from(size) * rate * 0.5);
        let map = Map {
            sizes,
            capacities,
            growth,
            neighbours,
            sum_lanes,
            neighbour_sets,
            mountains,
            land_size,
        };
        map.check()?;
        Ok(map)
    }

    /// The number of countries, mountains included. Ids run from 0 to one less than this.
    #[inline]
    pub fn country_count(&self) -> usize {
        self.sizes.len()
    }

    /// Whether going over the whole map is quicker than keeping track of what has changed.
    #[inline]
    pub(crate) fn is_small(&self) -> bool {
        self.country_count() <= limits::SMALL_MAP
    }

    /// Every country, mountains included, by ascending id.
    #[inline]
    pub fn countries(
        &self,
    ) -> impl DoubleEndedIterator<Item = CountryId> + ExactSizeIterator + Clone + use<> {
        CountryId::all(self.country_count())
    }

    /// Every country that is not a mountain, by ascending id.
    #[inline]
    pub fn land(&self) -> impl DoubleEndedIterator<Item = CountryId> + Clone {
        self.countries()
            .filter(|&country| !self.is_mountain(country))
    }

    /// Whether the map has a country with this id.
    #[inline]
    pub fn contains(&self, country: CountryId) -> bool {
        country.index() < self.country_count()
    }

    /// Whether nobody can own the country.
    #[inline]
    pub fn is_mountain(&self, country: CountryId) -> bool {
        self.mountains[country]
    }

    /// The country's area.
    #[inline]
    pub fn size(&self, country: CountryId) -> u32 {
        self.sizes[country]
    }

    /// The area of all land together.
    #[inline]
    pub fn land_size(&self) -> u64 {
        self.land_size
    }

    /// The armies up to which the country grows: a whole number, at least 1 on land and 0 for a mountain.
    #[inline]
    pub fn capacity(&self, country: CountryId) -> f64 {
        self.capacities[country]
    }

    /// The armies that the country gains after each move of any seat, while it is below its capacity.
    #[inline]
    pub fn growth(&self, country: CountryId) -> f64 {
        self.growth[country]
    }

    /// The land countries that share a border with the country, by ascending id. A mountain has none.
    #[inline]
    pub fn neighbours(&self, country: CountryId) -> &[CountryId] {
        self.neighbours[country].as_slice()
    }

    /// Refuses sizes of 0 and neighbour lists that are not mutual, ascending lists of other land.
    pub(crate) fn check(&self) -> Result<(), Invalid> {
        if self.is_sound() {
            return Ok(());
        }
        let problems = self
            .countries()
            .filter_map(|country| Some((country, self.problem(country)?)));
        Invalid::unless_empty(
            problems.map(|(country, problem)| format!("country {country} {problem}")),
        )
    }

    /// Whether no country has a [`problem`](Map::problem), found in one quick pass.
    ///
    /// Countries are visited by ascending id, and lists are sorted. So if the lists are mutual, the n-th country to
    /// name a neighbour is the n-th entry in that neighbour's own list.
    fn is_sound(&self) -> bool {
        let mut matched = vec![0_u8; self.country_count()];
        self.countries().all(|country| {
            let list = self.neighbours(country);
            let most = if self.is_mountain(country) {
                0
            } else {
                Map::MAX_NEIGHBOURS
            };
            let mut is_mutual = |other: CountryId| {
                matched[other] += 1;
                self.neighbours(other).get(usize::from(matched[other]) - 1) == Some(&country)
            };
            self.size(country) > 0
                && list.len() <= most
                && list.is_sorted_by(|a, b| a < b)
                && list
                    .iter()
                    .all(|&other| self.contains(other) && other != country && is_mutual(other))
        })
    }

    fn problem(&self, country: CountryId) -> Option<CountryProblem> {
        let list = self.neighbours(country);
        if self.size(country) == 0 {
            return Some(CountryProblem::NoSize);
        }
        if self.is_mountain(country) && !list.is_empty() {
            return Some(CountryProblem::MountainWithNeighbours);
        }
        if list.len() > Map::MAX_NEIGHBOURS {
            return Some(CountryProblem::TooManyNeighbours);
        }
        if let Some(&neighbour) = list.iter().find(|&&other| !self.contains(other)) {
            let last = self.country_count() - 1;
            return Some(CountryProblem::NoSuchNeighbour { neighbour, last });
        }
        if list.contains(&country) {
            return Some(CountryProblem::OwnNeighbour);
        }
        if !list.is_sorted_by(|a, b| a < b) {
            return Some(CountryProblem::Unsorted);
        }
        let one_sided = list
            .iter()
            .find(|&&other| !self.neighbours(other).contains(&country))?;
        Some(CountryProblem::NotMutual(*one_sided))
    }

    /// Refuses a map on which nobody could win.
    pub(crate) fn check_connected(&self) -> Result<(), Invalid> {
        let Some(first) = self.land().next() else {
            return Ok(());
        };
        let mut reached = vec![false; self.country_count()];
        let mut open = Vec::with_capacity(self.country_count());
        open.push(first);
        reached[first] = true;
        while let Some(country) = open.pop() {
            for &other in self.neighbours(country) {
                if !reached[other] {
                    reached[other] = true;
                    open.push(other);
                }
            }
        }
        match self.land().find(|&country| !reached[country]) {
            Some(lost) => Err(Invalid::new(format!(
                "country {lost} cannot be reached over land from country {first}"
            ))),
            None => Ok(()),
        }
    }
}

/// The capacity that a unit of area brings.
pub(crate) fn per_size(rules: &Rules, sizes: impl Iterator<Item = u32>) -> f64 {
    f64::from(rules.armies_in_biggest) / f64::from(sizes.max().unwrap_or(1))
}

pub(crate) fn capacity(size: u32, per_size: f64) -> f64 {
    f64::from(((f64::from(size) * per_size) as u32).max(1))
}

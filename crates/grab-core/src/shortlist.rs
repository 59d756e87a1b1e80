//! Finds the few countries of a large map that Basic Robot may be strong enough to attack, from what has changed.
//!
//! Each of the seat's border countries has a *ceiling*: a force that it cannot exceed by growing. The ceilings round a
//! target give its *limit*, and a target with that many armies is too strong. Growth changes no ceiling, so a round
//! changes only a few limits.
//!
//! Every call checks all ceilings against the view. So any position may follow any other, and only the time depends on
//! how alike they are.

use std::sync::{Arc, Weak};

use crate::country::set_member;
use crate::float::{greater, lesser};
use crate::listed_set::ListedSet;
use crate::{CountryId, GameView, Map};

/// Limits count armies in steps of this size, as whole numbers, so that adding and taking away leaves no rounding error.
const STEP: f64 = 1.0 / 32.0;
/// No more armies than this count in a target, or in one country's part of a limit. That keeps the sums exact.
const MOST_ARMIES: f64 = 1e7;

/// What one seat remembers of the last position that it looked at.
#[derive(Default)]
pub(crate) struct Shortlist {
    map: Weak<Map>,
    /// Whether the other fields are for that map.
    is_started: bool,
    /// The seat's border countries.
    sources: ListedSet,
    /// The foreign countries next to them.
    targets: ListedSet,
    limits: Limits,
    /// The targets that are below their limits.
    found: Vec<CountryId>,
}

#[derive(Default)]
struct Limits {
    /// Each country's ceiling; 0 if it is no source.
    ceilings: Vec<f64>,
    /// Each foreign country's limit, in armies.
    limits: Vec<f64>,
    /// The bit set of countries whose limit is above 0.
    in_reach: Vec<u64>,
    /// How many defenders one army of a ceiling may outweigh.
    defenders_per_army: f64,
}

impl Shortlist {
    /// Foreign countries in no particular order, among them all that have fewer armies than `defenders_per_army` times
    /// the force next to them. That number must stay the same on one map.
    ///
    /// It is `None` at the first look at a map, since a thread that takes turns at many maps would gain nothing.
    pub(crate) fn targets(
        &mut self,
        view: &GameView,
        defenders_per_army: f64,
    ) -> Option<&[CountryId]> {
        if self.map.as_ptr() != Arc::as_ptr(&view.0.map) {
            self.map = Arc::downgrade(&view.0.map);
            self.is_started = false;
            return None;
        }
        if !self.is_started {
            self.start(view, defenders_per_army);
        }
        self.follow_sources(view);
        self.find_targets(view);
        Some(&self.found)
    }

    #[cold]
    fn start(&mut self, view: &GameView, defenders_per_army: f64) {
        let count = view.map().country_count();
        self.is_started = true;
        self.sources = ListedSet::new(count);
        self.targets = ListedSet::new(count);
        self.limits = Limits {
            ceilings: vec![0.0; count],
            limits: vec![0.0; count],
            in_reach: vec![0; view.0.board.border.len()],
            defenders_per_army,
        };
    }

    fn follow_sources(&mut self, view: &GameView) {
        let map = view.map();
        let board = &view.0.board;
        let words = board.held_by(view.me()).iter().zip(&board.border);
        self.sources
            .assign(words.map(|(held, border)| held & border), |country| {
                self.limits.set_ceiling(map, country, 0.0);
            });
        let count = map.country_count();
        let armies = &board.armies[..count];
        let capacities = &map.capacities[..count];
        let enemy_counts = &board.enemy_counts[..count];
        let ceiling_of = |source: CountryId| {
            greater(armies[source], capacities[source]) * share(enemy_counts[source])
        };
        let mut sources = self.sources.members().iter();
        // Few ceilings differ, and the search for the next one is the hot loop.
        loop {
            let ceilings = &self.limits.ceilings[..count];
            let Some(&source) =
                sources.find(|&&source| ceiling_of(source).to_bits() != ceilings[source].to_bits())
            else {
                return;
            };
            self.limits.set_ceiling(map, source, ceiling_of(source));
        }
    }

    fn find_targets(&mut self, view: &GameView) {
        let board = &view.0.board;
        let words = self.limits.in_reach.iter().zip(board.held_by(view.me()));
        self.targets
            .assign(words.map(|(in_reach, held)| in_reach & !held), |_| {});
        let armies = &board.armies[..];
        let limits = &self.limits.limits[..armies.len()];
        let targets = self.targets.members().iter();
        self.found.resize(targets.len(), CountryId(0));
        let found = &mut self.found[..];
        let mut kept = 0;
        // This loop is hot, so it has no branch: it writes every target, and counts the weak ones.
        for &target in targets {
            found[kept] = target;
            kept += usize::from(lesser(armies[target], MOST_ARMIES) < limits[target]);
        }
        self.found.truncate(kept);
    }
}

impl Limits {
    fn set_ceiling(&mut self, map: &Map, source: CountryId, ceiling: f64) {
        let before = std::mem::replace(&mut self.ceilings[source], ceiling);
        let change = self.part_of_limit(ceiling) - self.part_of_limit(before);
        let limits = &mut self.limits[..];
        let in_reach = &mut self.in_reach[..];
        // The padding changes the source's own limit too, which is undone when it stops being a source.
        map.neighbours[source].visit_padded(|other| limits[other] += change);
        if before == 0.0 || ceiling == 0.0 {
            map.neighbours[source]
                .visit_padded(|other| set_member(in_reach, other, limits[other] > 0.0));
        }
    }

    /// What a ceiling adds to the limits round it. It is rounded up by more than any rounding error.
    #[inline]
    fn part_of_limit(&self, ceiling: f64) -> f64 {
        let steps = (lesser(ceiling * self.defenders_per_army, MOST_ARMIES) / STEP) as i32;
        let margin = 2 * i32::from(ceiling > 0.0);
        f64::from(steps + margin) * STEP
    }
}

/// The part of a source's armies that counts against a target: half, if it has other enemies too.
#[inline]
pub(crate) const fn share(enemy_count: u8) -> f64 {
    // This is hot, so it looks up instead of branching.
    [0.5, 1.0][(enemy_count == 1) as usize]
}

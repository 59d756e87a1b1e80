//! What time and islands are worth to the team on turn, in points. Contracts are priced in [`trade`](super::trade).

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;

use grab_robot_api::archipelago::prelude::*;

use super::forecast::ending_by;
use super::voyage::{self, TICKS};
use super::weights::Weights;

/// Waits longer than this many ticks all count the same.
const LONGEST_WAIT: usize = 255;

/// A trade route in two numbers.
#[derive(Clone, Copy)]
pub(super) struct Route {
    pub(super) length: f64,
    /// The chance that whirlpools miss it in one round.
    safety: f64,
}

impl Route {
    /// The chance that it keeps its points, with that many rounds left to play.
    pub(super) fn survival(self, rounds: u32) -> f64 {
        (0..rounds.min(Contract::UPKEEPS.into())).fold(1.0, |chance, _| chance * self.safety)
    }
}

/// What need be worked out only once in a game.
#[derive(Default)]
pub(super) struct Cache {
    /// From each island, and from the market, to each port.
    routes: RefCell<BTreeMap<Tile, [Route; 4]>>,
    discounts: OnceCell<Vec<f64>>,
}

/// Prices things in one position.
pub(super) struct Appraiser<'a> {
    pub(super) view: &'a ArchipelagoView,
    pub(super) weights: &'a Weights,
    cache: &'a Cache,
    discounts: &'a [f64],
    pub(super) last_round: u32,
    /// The round in which a rival's fourth contract would end the game, and the chance that it does.
    pub(super) early_end: (u32, f64),
}

impl<'a> Appraiser<'a> {
    pub(super) fn new(view: &'a ArchipelagoView, weights: &'a Weights, cache: &'a Cache) -> Self {
        let discounts = cache.discounts.get_or_init(|| {
            let shares =
                std::iter::successors(Some(1.0), |share| Some(share * (1.0 - weights.impatience)));
            shares.take(LONGEST_WAIT + 1).collect()
        });
        let endings = view
            .teams()
            .filter(|&team| team != view.me())
            .filter_map(|rival| ending_by(view, rival));
        let last_round = view.options().last_round();
        let early_end = endings
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or((last_round, 0.0));
        Appraiser {
            view,
            weights,
            cache,
            discounts,
            last_round,
            early_end,
        }
    }

    /// The share of a prize's worth that is left if it comes that many ticks later.
    #[inline]
    pub(super) fn discount(&self, ticks: usize) -> f64 {
        self.discounts[ticks.min(LONGEST_WAIT)]
    }

    /// The routes from an island or the market, by port.
    pub(super) fn routes(&self, source: Tile) -> [Route; 4] {
        let survey = |port| {
            let route = self.view.route(source, port);
            Route {
                length: route.len().saturating_sub(1) as f64,
                safety: self.view.route_survival(&route, 1),
            }
        };
        *self
            .cache
            .routes
            .borrow_mut()
            .entry(source)
            .or_insert_with(|| Port::ALL.map(survey))
    }

    /// Whether a ship that the team lacks is built with a good.
    pub(super) fn builds_with(&self, good: Good) -> bool {
        let lacking = |kind: &ShipKind| self.view.ship(self.view.me(), *kind).is_none();
        ShipKind::BUILDABLE
            .iter()
            .any(|kind| kind.price(good) > 0 && lacking(kind))
    }

    /// The islands worth visiting, each with its worth and a share of the next best from there.
    pub(super) fn islands(&self) -> Vec<(Tile, f64)> {
        let islands = self.islands_alone();
        let next = |from: Tile| {
            let hop = |to| self.discount(voyage::ticks(ShipKind::Catamaran, from, to).max(TICKS));
            islands
                .iter()
                .filter(|&&(at, _)| at != from)
                .map(|&(at, worth)| worth * hop(at))
                .fold(0.0, f64::max)
        };
        islands
            .iter()
            .map(|&(at, worth)| (at, worth + self.weights.cluster * next(at)))
            .collect()
    }

    /// The unexplored islands and the resources that the team could claim, each with its own worth.
    fn islands_alone(&self) -> Vec<(Tile, f64)> {
        let view = self.view;
        let weights = self.weights;
        let me = self.view.me();
        let lacking = Vec::from_iter(
            Good::ALL
                .into_iter()
                .filter(|&good| view.resource_of(me, good).is_none()),
        );
        if lacking.is_empty() {
            return Vec::new();
        }
        let future = f64::from(self.last_round - view.round()) / f64::from(self.last_round);
        let set_open = Team::ALL
            .iter()
            .all(|&team| view.resources_of(team).count() < Good::ALL.len());
        let mut bonus = f64::from(view.ownership_bonus(me));
        if set_open {
            bonus += weights.full_set;
        }
        let lacking_materials = lacking.iter().filter(|good| Good::MATERIALS.contains(good));
        let mut material = weights.material;
        if lacking_materials.count() == 1 {
            material += weights.last_material;
        }
        let by_kind = Good::ALL.map(|good| {
            let wanted = view
                .open_contracts()
                .any(|it| it.good == good && !view.serves(me, it.port));
            let mut uses = 0.0;
            if self.builds_with(good) {
                uses += material;
            }
            if wanted {
                uses += weights.demand;
            }
            let iron = if good == Good::Iron {
                weights.iron
            } else {
                0.0
            };
            f64::from(view.claim_points(good)) + bonus + future * (weights.resource + uses + iron)
        });
        let by_place = |island| {
            let kept = self
                .routes(island)
                .map(|route| route.length * route.survival(self.last_round));
            future * weights.remoteness * kept.iter().sum::<f64>() / kept.len() as f64
        };
        let deck = view.deck();
        let odds = |good: &Good| deck.cards(*good) as f64 / deck.size().max(1) as f64;
        let useful_chance: f64 = lacking.iter().map(odds).sum();
        let expected: f64 = lacking
            .iter()
            .map(|good| odds(good) * by_kind[*good as usize])
            .sum();
        let mut islands = Vec::with_capacity(view.unexplored().len() + view.resources().len());
        if useful_chance > 0.0 {
            for &at in view.unexplored() {
                islands.push((at, expected + useful_chance * by_place(at)));
            }
        }
        for resource in view.resources() {
            if resource.owner.is_none() && lacking.contains(&resource.good) {
                let worth = by_kind[resource.good as usize] + by_place(resource.at);
                islands.push((resource.at, worth));
            }
        }
        islands
    }
}

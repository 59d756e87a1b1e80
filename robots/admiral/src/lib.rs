//! Admiral, the strongest Archipelago opponent.
//!
//! It puts a price in points on everything that a ship could do (`worth`), shares those errands out among its ships
//! (`planner`), and then weighs every tile that a ship can stop on (`helm`), trying the best of them in futures
//! drawn from its own seed (`futures`). It plans afresh for each action, so it can take over any position.

mod errands;
mod forecast;
mod futures;
mod helm;
mod planner;
#[cfg(test)]
mod tests;
mod trade;
mod voyage;
mod weights;
mod worth;

use std::cmp::Reverse;

use grab_robot_api::archipelago::prelude::*;

use self::errands::{Orders, Purpose};
use self::helm::Helm;
use self::weights::Weights;
use self::worth::{Appraiser, Cache};

/// The robot.
#[robot(name = "Admiral", description = "Weighs winds, pirates, whirlpools and rivals, and looks ahead", game = Archipelago)]
pub struct Admiral {
    /// How many futures it plays out for each promising stop near a pirate. With 0 it does not look ahead.
    #[param(min = 0, max = 1024)]
    samples: usize,
    seed: Seed,
    weights: Weights,
    cache: Cache,
    /// The danger from the pirates, and where they were when it was worked out.
    danger: Option<(Vec<Pirate>, Danger)>,
}

impl Default for Admiral {
    fn default() -> Self {
        Self {
            samples: 12,
            seed: Seed::default(),
            weights: Weights::TUNED,
            cache: Cache::default(),
            danger: None,
        }
    }
}

impl Robot<Archipelago> for Admiral {
    fn start(&mut self, start: &Start) {
        self.seed = start.seed;
    }

    fn plan_move(&mut self, view: &ArchipelagoView) -> Action {
        if let Some(action) = view.any_claim().or_else(|| best_build(view)) {
            return action;
        }
        let appraiser = Appraiser::new(view, &self.weights, &self.cache);
        let fleet = planner::share_out(&appraiser);
        if let Some(action) = fleet
            .iter()
            .find_map(|orders| handle_cargo(&appraiser, orders))
        {
            return action;
        }
        for orders in fleet.iter().filter(|orders| orders.ship.can_move()) {
            if let Some((pirates, _)) = &self.danger
                && pirates != view.pirates()
            {
                self.danger = None;
            }
            let (_, danger) = self
                .danger
                .get_or_insert_with(|| (view.pirates().to_vec(), view.danger()));
            let helm = Helm {
                appraiser: &appraiser,
                orders,
                danger,
                samples: self.samples,
                seed: self.seed,
            };
            if let Some(to) = helm.steer() {
                return Action::Move {
                    ship: orders.ship.kind,
                    to,
                };
            }
        }
        Action::EndTurn
    }
}

/// Builds whatever the team can afford, the kind worth more points first, in the harbour that faces the open sea.
fn best_build(view: &ArchipelagoView) -> Option<Action> {
    let mut kinds = ShipKind::BUILDABLE;
    kinds.sort_by_key(|&kind| Reverse(view.build_points(kind)));
    let harbour = view
        .chart()
        .shore(view.me().fort())
        .min_by_key(|harbour| harbour.distance(Tile::CENTRE))?;
    let (kind, anywhere) = kinds
        .into_iter()
        .find_map(|kind| Some((kind, view.build_action(kind).ok()?)))?;
    let preferred = Action::Build { kind, harbour };
    if view.check(&preferred).is_ok() {
        Some(preferred)
    } else {
        Some(anywhere)
    }
}

/// Delivers, loads, unloads, barters or gives, if the ship's errands call for that where it lies.
fn handle_cargo(appraiser: &Appraiser, orders: &Orders) -> Option<Action> {
    let view = appraiser.view;
    let ship = orders.ship;
    if orders.delivers_here() {
        let here = |it: &&Contract| {
            Port::with_harbour(ship.at) == Some(it.port) && ship.carries(it.good) > 0
        };
        let contract = view.open_contracts().find(here)?;
        if appraiser.should_wait(contract) {
            return None;
        }
        return Some(Action::Deliver { ship: ship.kind });
    }
    if let Some(gift) = orders.gift_here() {
        return Some(gift);
    }
    let wanted = orders
        .errands
        .iter()
        .any(|errand| errand.purpose.needs_cargo());
    let unload_at = |store: Tile| {
        let side = ship.at.side_of(store)?;
        let quantity = ship.cargo?.quantity;
        if has_just_loaded(view, ship) {
            return None;
        }
        Some(Action::Unload {
            ship: ship.kind,
            side,
            quantity,
        })
    };
    let first = orders.errands.first();
    let action = match first.map(|errand| (errand.purpose, errand.land)) {
        // Goods are safer ashore, so they are loaded only just before sailing.
        Some((Purpose::Load(quantity), store)) if ship.can_move() => Action::Load {
            ship: ship.kind,
            side: ship.at.side_of(store)?,
            quantity,
        },
        // A cargo too is bartered only just before sailing, when the contract is still open.
        Some((Purpose::Barter(good), _)) if ship.can_move() => Action::Barter {
            ship: ship.kind,
            good,
        },
        Some((Purpose::Unload, store)) => unload_at(store)?,
        _ if !wanted => unload_at(view.resource_of(ship.team, ship.cargo?.good)?.at)?,
        _ => return None,
    };
    view.check(&action).is_ok().then_some(action)
}

/// Whether a ship has loaded in this turn. It must not unload then, or two errands of nearly equal worth could make
/// it load and unload for ever.
fn has_just_loaded(view: &ArchipelagoView, ship: &Ship) -> bool {
    let mut loaded = false;
    for event in view.events() {
        match event {
            Event::Turn { .. } => loaded = false,
            Event::Loaded { ship: kind, .. } if kind == ship.kind => loaded = true,
            _ => {}
        }
    }
    loaded
}

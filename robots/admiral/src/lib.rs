//! Admiral, the strongest Archipelago opponent.
//!
//! It puts a price in points on everything that a ship could do ([`worth`]), shares those errands out among its ships
//! ([`errands`]), and then weighs every tile that a ship can stop on, trying the best of them against pirates' turns
//! drawn from its own seed ([`helm`]). It plans afresh for each action, so it can take over any position.

mod errands;
mod helm;
#[cfg(test)]
mod tests;
mod voyage;
mod weights;
mod worth;

use std::cmp::Reverse;

use grab_robot_api::archipelago::prelude::*;

use self::errands::{Orders, Purpose};
use self::helm::Helm;
use self::weights::Weights;
use self::worth::{Appraiser, Atlas};

/// The robot.
#[robot(name = "Admiral", description = "Weighs winds, pirates, whirlpools and rivals, and looks ahead", game = Archipelago)]
pub struct Admiral {
    /// How many pirates' turns it draws for each promising stop near a pirate. With 0 it does not look ahead.
    #[param(min = 0, max = 1024)]
    samples: usize,
    seed: Seed,
    weights: Weights,
    atlas: Atlas,
    /// The danger from the pirates, and where they were when it was worked out.
    danger: Option<(Vec<Pirate>, Danger)>,
}

impl Default for Admiral {
    fn default() -> Self {
        Self { samples: 16, seed: Seed::default(), weights: Weights::TUNED, atlas: Atlas::default(), danger: None }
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
        let appraiser = Appraiser::new(view, &self.weights, &self.atlas);
        let fleet = errands::share_out(&appraiser);
        if let Some(action) = fleet.iter().find_map(|orders| handle_cargo(view, orders)) {
            return action;
        }
        for orders in fleet.iter().filter(|orders| orders.ship.can_move()) {
            self.danger.take_if(|(pirates, _)| pirates != view.pirates());
            let (_, danger) = self.danger.get_or_insert_with(|| (view.pirates().to_vec(), view.danger()));
            let helm = Helm { appraiser: &appraiser, orders, danger, samples: self.samples, seed: self.seed };
            if let Some(to) = helm.steer() {
                return Action::Move { ship: orders.ship.kind, to };
            }
        }
        Action::EndTurn
    }
}

/// Builds whatever the team can afford, the kind worth more points first.
fn best_build(view: &ArchipelagoView) -> Option<Action> {
    let mut kinds = ShipKind::BUILDABLE;
    kinds.sort_by_key(|&kind| Reverse(view.build_points(kind)));
    kinds.into_iter().find_map(|kind| view.build_action(kind).ok())
}

/// Delivers, loads or unloads, if the ship's errands call for that where it lies.
fn handle_cargo(view: &ArchipelagoView, orders: &Orders) -> Option<Action> {
    let ship = orders.ship;
    let deliveries = || orders.errands.iter().filter(|errand| errand.purpose == Purpose::Deliver);
    let unload_at = |store: Tile| {
        let (side, quantity) = (ship.at.side_of(store)?, ship.cargo?.quantity);
        (!has_just_loaded(view, ship)).then_some(Action::Unload { ship: ship.kind, side, quantity })
    };
    let action = match orders.errands.first().map(|errand| (errand.purpose, errand.land)) {
        _ if deliveries().any(|errand| ship.at.side_of(errand.land).is_some()) => Action::Deliver { ship: ship.kind },
        // Goods are safer ashore, so they are loaded only just before sailing.
        Some((Purpose::Load(quantity), store)) if ship.can_move() => {
            Action::Load { ship: ship.kind, side: ship.at.side_of(store)?, quantity }
        }
        Some((Purpose::Unload, store)) => unload_at(store)?,
        _ if deliveries().next().is_none() => unload_at(view.resource_of(ship.team, ship.cargo?.good)?.at)?,
        _ => return None,
    };
    view.check(&action).is_ok().then_some(action)
}

/// Whether a ship has loaded in this turn. Never undoing that keeps two close errands from taking turns for ever.
fn has_just_loaded(view: &ArchipelagoView, ship: &Ship) -> bool {
    view.events().fold(false, |loaded, event| match event {
        Event::Turn { .. } => false,
        Event::Loaded { ship: kind, .. } => loaded || kind == ship.kind,
        _ => loaded,
    })
}

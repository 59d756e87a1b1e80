//! The player's hand on the ships: which one is selected, and what a click on the chart does.

use archipelago_core::{Action, Archipelago, ArchipelagoView, Ship, ShipKind, Team, Tile};
use bevy_egui::egui::{Key, Ui};
use grab_game::View;

use super::instruments::Threat;
use super::orders::{Order, Quantities};
use crate::board::{Actions, Mode, Question, Scene};

/// What the player is in the middle of.
#[derive(Default)]
pub(super) struct Helm {
    selected: Option<ShipKind>,
    /// The ship that is to be built in the next harbour clicked.
    pub building: Option<ShipKind>,
    pub quantities: Quantities,
}

impl Helm {
    /// The selected ship, while a person here is on turn: the chosen one, or else the first that can move.
    pub(super) fn ship<'a>(&self, scene: &Scene<'a, Archipelago>) -> Option<&'a Ship> {
        let view = scene.view;
        let chosen = self.selected.and_then(|kind| view.ship(view.me(), kind));
        chosen
            .or(view.fleet(view.me()).min_by_key(|ship| !ship.can_move()))
            .filter(|_| scene.acting.is_some())
    }

    /// Selects one of the acting team's ships.
    pub(super) fn select(&mut self, kind: ShipKind) {
        *self = Helm {
            selected: Some(kind),
            ..Helm::default()
        };
    }

    /// After an action, keeps to the ship that took it for as long as it has something to do.
    pub(super) fn follow(&mut self, view: &ArchipelagoView, action: &Action) {
        let actor = match *action {
            Action::Move { ship, .. } | Action::Claim { ship, .. } | Action::Deliver { ship } => {
                Some(ship)
            }
            Action::Load { ship, .. } | Action::Unload { ship, .. } => Some(ship),
            _ => None,
        };
        let idle_fleet = view.fleet(view.me()).all(|ship| !ship.can_move());
        let has_orders = |ship: &Ship| {
            Order::ALL
                .iter()
                .any(|order| order.actions(view, ship).is_ok())
        };
        let ship = actor
            .filter(|_| view.actions_taken() > 0)
            .and_then(|kind| view.ship(view.me(), kind));
        let busy = ship.filter(|ship| idle_fleet || ship.can_move() || has_orders(ship));
        *self = Helm {
            selected: busy.map(|ship| ship.kind),
            ..Helm::default()
        };
    }

    /// Acts on a click on a tile.
    pub(super) fn click(
        &mut self,
        tile: Tile,
        scene: &Scene<Archipelago>,
        actions: &mut Actions<Archipelago>,
    ) {
        let view = scene.view;
        let Some(selected) = self.ship(scene) else {
            if let Some(turn) = view
                .turn()
                .filter(|_| scene.mode == Mode::Live && scene.me.is_some())
            {
                actions.refuse(format!(
                    "it is not your turn: {} is to move",
                    scene.name(turn)
                ));
            }
            return;
        };
        if let Some(kind) = self.building.take() {
            return actions.play(Action::Build {
                kind,
                harbour: tile,
            });
        }
        if let Some(own) = view.fleet(view.me()).find(|ship| ship.at == tile) {
            return self.select(own.kind);
        }
        if view.chart().sea().contains(tile) {
            return actions.play(Action::Move {
                ship: selected.kind,
                to: tile,
            });
        }
        let unclaimed = view
            .resource_at(tile)
            .is_some_and(|resource| resource.owner.is_none());
        match view
            .fleet(view.me())
            .find_map(|ship| Some((ship.kind, ship.at.side_of(tile)?)))
        {
            Some((ship, side)) if unclaimed => actions.play(Action::Claim { ship, side }),
            Some((ship, _)) => self.select(ship),
            None if view.chart().terrain(tile).is_land() => {
                actions.refuse(
                    "ships stop on the sea: choose a tile north, east, south or west of the land",
                );
            }
            None => {}
        }
    }

    /// Reads the keys that give orders.
    pub(super) fn keys(
        &mut self,
        ui: &Ui,
        scene: &Scene<Archipelago>,
        actions: &mut Actions<Archipelago>,
    ) {
        let (view, Some(ship)) = (scene.view, self.ship(scene)) else {
            return;
        };
        if scene.pressed(ui, Key::S) {
            let next = view
                .fleet(view.me())
                .cycle()
                .skip_while(|other| other.kind != ship.kind)
                .nth(1);
            self.select(next.unwrap_or(ship).kind);
        }
        for order in Order::ALL
            .into_iter()
            .filter(|order| scene.pressed(ui, order.key()))
        {
            match order.actions(view, ship) {
                Ok(legal) => actions.play(self.quantities.applied(view, legal[0])),
                Err(reason) => actions.refuse(reason),
            }
        }
        if self.building.is_some() && scene.pressed(ui, Key::Escape) {
            self.building = None;
        }
        if scene.pressed(ui, Key::E) {
            end_turn(scene, actions);
        }
    }
}

/// Ends the turn, but asks first if the player may regret it.
pub(super) fn end_turn(scene: &Scene<Archipelago>, actions: &mut Actions<Archipelago>) {
    let warnings = warnings(scene.view, scene.view.me());
    if warnings.is_empty() {
        actions.play(Action::EndTurn);
    } else {
        actions.ask(
            Question::new("End your turn?", warnings.join("\n"), "End it"),
            Action::EndTurn,
        );
    }
}

fn warnings(view: &ArchipelagoView, team: Team) -> Vec<String> {
    let mut warnings = Vec::new();
    for ship in view.fleet(team) {
        warnings.extend(
            ship.can_move()
                .then(|| format!("Your {} has not moved.", ship.kind)),
        );
        for (order, verb) in [
            (Order::Claim, "claim a resource"),
            (Order::Deliver, "deliver its cargo"),
        ] {
            warnings.extend(
                order
                    .actions(view, ship)
                    .is_ok()
                    .then(|| format!("Your {} can {verb}.", ship.kind)),
            );
        }
    }
    let doomed =
        Threat::of(view).is_some_and(|threat| threat.is_due(view) && threat.last.contains(&team));
    warnings.extend(doomed.then(|| {
        "No team has fewer points than you, and the lowest is out after this round.".into()
    }));
    warnings
}

#[cfg(test)]
mod tests {
    use archipelago_core::{Condition, Good, Scenario};

    use super::*;

    #[test]
    fn ending_a_turn_warns_of_what_is_left_undone_and_of_elimination() {
        let scenario = Scenario::new().ship(Team::North, ShipKind::Catamaran, Tile::new(3, 10));
        let warned = |scenario: Scenario| warnings(&scenario.build().unwrap(), Team::North);
        assert_eq!(warned(scenario.clone()), ["Your catamaran has not moved."]);
        let docked = scenario.condition(Condition::InYard(1));
        assert!(warned(docked.clone()).is_empty());
        assert!(warned(docked.clone().round(32).points(Team::North, 1)).is_empty());
        assert!(warned(docked.clone().round(32))[0].contains("is out after this round"));
        assert_eq!(
            warned(docked.resource(Tile::new(2, 10), Good::Wood, 0)),
            ["Your catamaran can claim a resource."]
        );
    }
}

//! A board's standing orders, and the passages that follow from them.

use bevy::prelude::*;
use grab_play::games::archipelago::passage::Passage;
use grab_play::games::archipelago::rules::{Archipelago, Ship, ShipKind, Team};
use grab_play::games::archipelago::standing::StandingOrders;

use crate::board::BoardScene;
use crate::play::Live;
use crate::ui::Egui;

/// What the people at this screen have told their ships.
#[derive(Component, Clone, Default, PartialEq, Deref, DerefMut)]
pub(super) struct Helm(StandingOrders);

/// The passage of each of the player's ships that has a destination.
#[derive(Component, Default, PartialEq)]
pub(super) struct Passages(pub Vec<(ShipKind, Passage)>);

impl Passages {
    /// That of one of the player's ships.
    pub(super) fn of(&self, ship: &Ship) -> Option<&Passage> {
        let (_, passage) = self.0.iter().find(|(kind, _)| *kind == ship.kind)?;
        Some(passage)
    }
}

/// Gives a new live board the orders that were saved with its game.
pub(super) fn restore(
    mut new_helms: Query<&mut Helm, Added<Helm>>,
    live: If<Res<Live<Archipelago>>>,
) {
    if let Ok(mut helm) = new_helms.get_mut(live.board) {
        helm.0.clone_from(&live.attempt.orders);
    }
}

/// Has the live board's orders saved with its game.
pub(super) fn keep(helms: Query<&Helm>, mut live: If<ResMut<Live<Archipelago>>>, egui: Res<Egui>) {
    if let Ok(helm) = helms.get(live.board)
        && helm.0 != live.attempt.orders
    {
        live.keep_orders(helm.0.clone());
        // The next frame saves them.
        egui.request_repaint();
    }
}

/// Ends the orders that the game has overtaken, and plans the others anew.
pub(super) fn follow(boards: Query<(BoardScene<Archipelago>, &mut Helm, &mut Passages)>) {
    for (scene, mut helm, mut passages) in boards {
        if !scene.has_moved_on() && !helm.is_changed() {
            continue;
        }
        let view = scene.view();
        helm.follow(view);
        let mut planned = Vec::new();
        if let Some(team) = scene.seating.me.and_then(Team::in_seat) {
            for ship in view.fleet(team) {
                planned.extend(helm.passage(view, ship).map(|passage| (ship.kind, passage)));
            }
        }
        passages.set_if_neq(Passages(planned));
    }
}

//! Turns clicks on tiles into actions and standing orders, and reads Archipelago's own keys.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy_egui::egui::Key;
use grab_game::View;
use grab_play::games::archipelago::passage::{Passage, has_arrived};
use grab_play::games::archipelago::rules::{
    Action, Archipelago, ArchipelagoView, Port, Ship, ShipKind, Tile,
};
use grab_play::games::archipelago::standing::StandingOrder;

use super::end_turn::TurnEnding;
use super::grid::tile_at;
use super::helm::Helm;
use super::orders::Order;
use super::requests::Requests;
use super::selection::Selection;
use crate::board::{BoardScene, Clicked, Cursor, Mode, Placement};
use crate::feedback::Sound;
use crate::ui::Keys;

pub(super) fn play_clicks(
    mut clicks: MessageReader<Clicked>,
    mut boards: Query<(BoardScene<Archipelago>, &mut Selection, &mut Helm)>,
    mut requests: Requests,
) {
    for click in clicks.read() {
        let Ok((scene, mut selection, mut helm)) = boards.get_mut(click.board) else {
            continue;
        };
        let view = scene.view();
        if let Some(ship) = selection.ship(&scene)
            && let Some(tile) = tile_at(click.spot)
        {
            if let Some(kind) = selection.building.take() {
                build(view, kind, tile, &mut requests);
            } else if let Some(own) = view.fleet(view.me()).find(|ship| ship.at == tile) {
                *selection = Selection::of(own.kind);
            } else if let Some(action) = deed_at(view, ship, tile) {
                requests.play(action);
            } else {
                send(view, ship, tile, &mut helm, &mut requests);
            }
        } else if let Some(turn) = view.turn()
            && *scene.mode == Mode::Live
            && scene.seating.me.is_some()
        {
            let name = scene.name(turn);
            requests
                .feedback
                .refuse(format!("it is not your turn: {name} is to move"));
        }
    }
}

/// Selecting a ship plays nothing, so a finger's first tap on it is enough.
pub(super) fn select_tapped_ship(
    boards: Query<(BoardScene<Archipelago>, &mut Cursor, &mut Selection)>,
) {
    for (scene, mut cursor, mut selection) in boards {
        if !cursor.is_tapped || scene.seating.acting.is_none() || selection.building.is_some() {
            continue;
        }
        let view = scene.view();
        let tile = cursor.spot.and_then(tile_at);
        if let Some(own) = view.fleet(view.me()).find(|ship| Some(ship.at) == tile) {
            *selection = Selection::of(own.kind);
            cursor.is_tapped = false;
        }
    }
}

fn build(view: &ArchipelagoView, kind: ShipKind, harbour: Tile, requests: &mut Requests) {
    let action = Action::Build { kind, harbour };
    if view.check(&action).is_ok() {
        requests.play(action);
    } else {
        requests
            .feedback
            .refuse("a ship is built in a free harbour of your own fort");
    }
}

/// What a click on land does at once: a claim by any ship beside it, or the selected ship's delivery.
fn deed_at(view: &ArchipelagoView, selected: &Ship, land: Tile) -> Option<Action> {
    let mut actions = Vec::new();
    for ship in view.fleet(view.me()) {
        if let Some(side) = ship.at.side_of(land) {
            actions.push(Action::Claim {
                ship: ship.kind,
                side,
            });
        }
    }
    if Port::with_harbour(selected.at).is_some_and(|port| port.fort() == land) {
        actions.push(Action::Deliver {
            ship: selected.kind,
        });
    }
    actions
        .into_iter()
        .find(|action| view.check(action).is_ok())
}

/// Gives a ship a destination, and sails the first leg if it can still move.
fn send(
    view: &ArchipelagoView,
    ship: &Ship,
    place: Tile,
    helm: &mut Helm,
    requests: &mut Requests,
) {
    let kind = ship.kind;
    if has_arrived(view, ship, place) {
        requests
            .feedback
            .refuse(format!("the {kind} lies beside that already"));
        return;
    }
    if Passage::plan(view, ship, place).is_none() {
        requests
            .feedback
            .refuse(format!("the {kind} has no way there"));
        return;
    }
    helm.give(ship, StandingOrder::SailTo(place));
    match helm.sail_on(view, ship) {
        Some(leg) => requests.play(leg),
        None => {
            requests.feedback.end_refusal();
            requests.feedback.sound(Sound::Tap);
        }
    }
}

/// The components of a board that the keys work on.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Keyed {
    placement: &'static Placement,
    selection: &'static mut Selection,
    helm: &'static mut Helm,
    ending: &'static mut TurnEnding,
}

pub(super) fn read_keys(
    boards: Query<(BoardScene<Archipelago>, Keyed)>,
    keys: Keys,
    mut requests: Requests,
) {
    for (scene, mut board) in boards {
        if !board.placement.takes_input() {
            continue;
        }
        let Some(ship) = board.selection.ship(&scene) else {
            continue;
        };
        let view = scene.view();
        if keys.pressed(Key::S) {
            *board.selection = Selection::of(next_ship(view, ship.kind));
        }
        if keys.pressed(Key::Space) {
            board.selection.toggle_stay(view, ship, &mut board.helm);
        }
        for order in Order::ALL {
            if !keys.pressed(order.key()) {
                continue;
            }
            match order.actions(view, ship.kind) {
                Ok(legal) => requests.play(board.selection.quantities.applied(view, legal[0])),
                Err(reason) => requests.feedback.refuse(reason),
            }
        }
        if board.selection.building.is_some() && keys.pressed(Key::Escape) {
            board.selection.building = None;
        }
        if keys.pressed(Key::E) {
            board.ending.ask();
        }
    }
}

/// The ship after this one in the acting team's fleet, going round from the last to the first.
pub(super) fn next_ship(view: &ArchipelagoView, current: ShipKind) -> ShipKind {
    let mut fleet = view.fleet(view.me()).map(|ship| ship.kind);
    let later = fleet.clone().skip_while(|&kind| kind != current).nth(1);
    later.or(fleet.next()).unwrap_or(current)
}

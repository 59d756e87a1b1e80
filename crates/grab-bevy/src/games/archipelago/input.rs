//! Turns clicks on tiles into actions, and reads Archipelago's own keys.

use bevy::prelude::*;
use bevy_egui::egui::Key;
use grab_game::View;
use grab_play::games::archipelago::rules::{Action, Archipelago, ArchipelagoView, ShipKind, Tile};

use super::grid::tile_at;
use super::orders::Order;
use super::requests::Requests;
use super::selection::Selection;
use crate::board::{BoardScene, Clicked, Mode, Placement};
use crate::ui::Keys;

pub(super) fn play_clicks(
    mut clicks: MessageReader<Clicked>,
    mut boards: Query<(BoardScene<Archipelago>, &mut Selection)>,
    mut requests: Requests,
) {
    for click in clicks.read() {
        let Ok((scene, mut selection)) = boards.get_mut(click.board) else {
            continue;
        };
        if let Some(ship) = selection.ship(&scene)
            && let Some(tile) = tile_at(click.spot)
        {
            click_tile(scene.view(), tile, ship.kind, &mut selection, &mut requests);
        } else if let Some(turn) = scene.view().turn()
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

/// Builds in a harbour, selects a ship, sails to the sea, or claims land beside a ship.
fn click_tile(
    view: &ArchipelagoView,
    tile: Tile,
    selected: ShipKind,
    selection: &mut Selection,
    requests: &mut Requests,
) {
    let ship_on_tile = view.fleet(view.me()).find(|ship| ship.at == tile);
    // Of two ships beside the tile, the selected one is meant.
    let ship_beside_tile = view
        .fleet(view.me())
        .filter_map(|ship| Some((ship.kind, ship.at.side_of(tile)?)))
        .min_by_key(|&(kind, _)| kind != selected);
    if let Some(kind) = selection.building.take() {
        requests.play(Action::Build {
            kind,
            harbour: tile,
        });
    } else if let Some(ship) = ship_on_tile {
        *selection = Selection::of(ship.kind);
    } else if view.chart().sea().contains(tile) {
        requests.play(Action::Move {
            ship: selected,
            to: tile,
        });
    } else if let Some((ship, side)) = ship_beside_tile {
        if view
            .resource_at(tile)
            .is_some_and(|resource| resource.owner.is_none())
        {
            requests.play(Action::Claim { ship, side });
        } else {
            *selection = Selection::of(ship);
        }
    } else {
        let reason = "ships stop on the sea: choose a tile north, east, south or west of the land";
        requests.feedback.refuse(reason);
    }
}

pub(super) fn read_keys(
    boards: Query<(BoardScene<Archipelago>, &Placement, &mut Selection)>,
    keys: Keys,
    mut requests: Requests,
) {
    for (scene, placement, mut selection) in boards {
        if !placement.takes_input() {
            continue;
        }
        let Some(ship) = selection.ship(&scene) else {
            continue;
        };
        let view = scene.view();
        if keys.pressed(Key::S) {
            *selection = Selection::of(next_ship(view, ship.kind));
        }
        for order in Order::ALL {
            if !keys.pressed(order.key()) {
                continue;
            }
            match order.actions(view, ship.kind) {
                Ok(legal) => requests.play(selection.quantities.applied(view, legal[0])),
                Err(reason) => requests.feedback.refuse(reason),
            }
        }
        if selection.building.is_some() && keys.pressed(Key::Escape) {
            selection.building = None;
        }
        if keys.pressed(Key::E) {
            requests.end_turn(view);
        }
    }
}

/// The ship after this one in the acting team's fleet, going round from the last to the first.
fn next_ship(view: &ArchipelagoView, current: ShipKind) -> ShipKind {
    let mut fleet = view.fleet(view.me()).map(|ship| ship.kind);
    let later = fleet.clone().skip_while(|&kind| kind != current).nth(1);
    later.or(fleet.next()).unwrap_or(current)
}

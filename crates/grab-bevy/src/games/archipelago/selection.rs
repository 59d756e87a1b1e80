//! Which ship the player has selected, and what they are in the middle of doing with it.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use grab_play::games::archipelago::actions::subject;
use grab_play::games::archipelago::rules::{
    Action, Archipelago, ArchipelagoView, Market, Ship, ShipKind, Tile,
};
use grab_play::games::archipelago::standing::{StandingOrder, StandingOrders};

use super::grid::place;
use super::helm::Helm;
use super::orders::{Order, Quantities};
use crate::board::{BoardCamera, BoardScene, BoardSceneItem, Cursor, Jumped, MoveMade};

/// How many tiles round the selected ship, or a hint, are brought into view with it.
const TILES_IN_VIEW: f32 = 2.0;

/// What the player has chosen so far, on the way to an action.
#[derive(Component, Clone, Default, PartialEq)]
pub(super) struct Selection {
    chosen: Option<ShipKind>,
    /// The ship that is to be built in the next harbour clicked.
    pub building: Option<ShipKind>,
    pub quantities: Quantities,
}

impl Selection {
    /// One of the acting team's ships, and nothing else.
    pub(super) fn of(kind: ShipKind) -> Self {
        Self {
            chosen: Some(kind),
            ..default()
        }
    }

    /// The selected ship, while a person here is on turn: the chosen one, or else the first that can move.
    pub(super) fn ship<'a>(&self, scene: &'a BoardSceneItem<Archipelago>) -> Option<&'a Ship> {
        scene.seating.acting?;
        let view = scene.view();
        self.chosen
            .and_then(|kind| view.ship(view.me(), kind))
            .or_else(|| view.fleet(view.me()).find(|ship| ship.can_move()))
            .or_else(|| view.fleet(view.me()).next())
    }

    /// The first ship of the team on turn that needs to be told what to do, if any does.
    fn first_idle(view: &ArchipelagoView, orders: &StandingOrders) -> Option<Self> {
        let idle = view.fleet(view.me()).find(|ship| orders.is_idle(ship))?;
        Some(Self::of(idle.kind))
    }

    /// Tells a ship to stay and goes on to the next one, or else takes that order back.
    pub(super) fn toggle_stay(
        &mut self,
        view: &ArchipelagoView,
        ship: &Ship,
        orders: &mut StandingOrders,
    ) {
        if orders.of(ship) == Some(StandingOrder::Stay) {
            orders.cancel(ship);
        } else {
            orders.give(ship, StandingOrder::Stay);
            *self = Self::first_idle(view, orders).unwrap_or(Self::of(ship.kind));
        }
    }

    /// The selection after an action. It stays on the ship that acted for as long as that has something to do.
    fn after(view: &ArchipelagoView, action: &Action, orders: &StandingOrders) -> Self {
        let next = Self::first_idle(view, orders);
        let (Action::Move { ship: kind, .. }
        | Action::Claim { ship: kind, .. }
        | Action::Load { ship: kind, .. }
        | Action::Unload { ship: kind, .. }
        | Action::Barter { ship: kind, .. }
        | Action::Gift { ship: kind, .. }
        | Action::Deliver { ship: kind }) = *action
        else {
            return next.unwrap_or_default();
        };
        let is_same_turn = view.actions_taken() > 0;
        let is_busy = view.ship(view.me(), kind).is_some_and(|ship| {
            ship.can_move()
                || (view.is_market_open() && Market::has_harbour(ship.at))
                || Order::ALL
                    .iter()
                    .any(|order| order.actions(view, kind).is_ok())
        });
        if is_same_turn && (is_busy || next.is_none()) {
            Self::of(kind)
        } else {
            next.unwrap_or_default()
        }
    }
}

pub(super) fn follow_moves(
    mut moves: MessageReader<MoveMade<Archipelago>>,
    mut jumps: MessageReader<Jumped>,
    mut boards: Query<(BoardScene<Archipelago>, &Helm, &mut Selection)>,
) {
    for made in moves.read() {
        if let Ok((scene, helm, mut selection)) = boards.get_mut(made.board) {
            *selection = if scene.seating.acting == Some(made.seat) {
                Selection::after(scene.view(), &made.summary.action, helm)
            } else {
                Selection::first_idle(scene.view(), helm).unwrap_or_default()
            };
        }
    }
    for jump in jumps.read() {
        if let Ok((.., mut selection)) = boards.get_mut(jump.board) {
            *selection = Selection::default();
        }
    }
}

/// The tile that was last brought into view.
#[derive(Component, Default, PartialEq)]
pub(super) struct Revealed(Option<Tile>);

/// What follows a board's selection.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Following {
    revealed: &'static mut Revealed,
    camera: &'static mut BoardCamera,
    cursor: &'static mut Cursor,
}

/// Brings a new hint, or else a newly selected ship, into view. The arrow keys start from that ship.
pub(super) fn keep_in_view(boards: Query<(BoardScene<Archipelago>, &Selection, Following)>) {
    for (scene, selection, mut board) in boards {
        let ship_at = selection.ship(&scene).map(|ship| ship.at);
        let home = ship_at.map(Into::into);
        if board.cursor.home != home {
            board.cursor.home = home;
        }
        let hinted = scene
            .signs
            .hint
            .and_then(|hint| subject(scene.view(), &hint));
        let wanted = hinted.or(ship_at);
        if board.revealed.set_if_neq(Revealed(wanted))
            && let Some(tile) = wanted
        {
            board
                .camera
                .reveal(place(tile), TILES_IN_VIEW * scene.scale.points_per_unit);
        }
    }
}

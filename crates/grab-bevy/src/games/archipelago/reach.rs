//! Where the selected ship could go, and how dangerous that would be.

use bevy::prelude::*;
use grab_play::games::archipelago::rules::{
    Archipelago, ArchipelagoView, Condition, Danger, Paths, Ship, Tile,
};

use super::selection::Selection;
use crate::board::{BoardScene, Mode};

/// The choices of a ship that can move.
pub(super) struct Reach {
    pub ship: Ship,
    pub paths: Paths,
    danger: Danger,
}

impl Reach {
    pub(super) fn of(view: &ArchipelagoView, ship: &Ship) -> Self {
        Self {
            ship: *ship,
            paths: view.reach(ship),
            danger: view.danger(),
        }
    }

    /// The tiles that the ship can sail to in this turn, and the one that it can stay on.
    pub(super) fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.paths.reachable().iter().chain([self.ship.at])
    }

    /// The chance that pirates could reach the ship on a tile. They leave a limping ship alone.
    pub(super) fn risk(&self, tile: Tile) -> f32 {
        if self.ship.condition == Condition::Limping {
            0.0
        } else {
            self.danger.chance(tile) as f32
        }
    }
}

/// The reach of a board's selected ship, while that can move. A picture keeps the one that it was given.
#[derive(Component, Default)]
pub(super) struct ShownReach(pub Option<Reach>);

pub(super) fn update(boards: Query<(BoardScene<Archipelago>, Ref<Selection>, &mut ShownReach)>) {
    for (scene, selection, mut reach) in boards {
        if *scene.mode != Mode::Picture && (scene.has_moved_on() || selection.is_changed()) {
            reach.0 = selection
                .ship(&scene)
                .filter(|ship| ship.can_move())
                .map(|ship| Reach::of(scene.view(), ship));
        }
    }
}

//! The entities on a board.

use bevy::prelude::*;
use bevy_egui::egui::Pos2;

/// The board that an entity lies on. It is seen only by that board's camera, and is despawned with the board.
#[derive(Component, Deref)]
#[relationship(relationship_target = Parts)]
#[require(Transform, Visibility)]
pub(crate) struct PartOf(pub Entity);

/// All that lies on a board.
#[derive(Component)]
#[relationship_target(relationship = PartOf, linked_spawn)]
pub(crate) struct Parts(Vec<Entity>);

/// Puts an entity on a board, at a point in the board's units. A greater `z` lies on top.
pub(crate) fn part(board: Entity, at: Pos2, z: f32) -> impl Bundle {
    (PartOf(board), Transform::from_xyz(at.x, at.y, z))
}

//! Battles, deliveries, eliminations, finds and points, each an entity that fades away.

use bevy::prelude::*;

use super::effect::Flash;
use super::grid::{place, z};
use super::moments;
use super::pen::sketch;
use super::shown::Shown;
use super::sketch::{Sketch, Sketched};
use super::voyage::Arrived;
use crate::board::{Animation, HoldsTurn, Jumped, Motion, PartOf, Seating, part};

/// Marks an entity that lasts only as long as its [`Animation`].
#[derive(Component)]
pub(super) struct Fleeting;

/// Starts the flashes of each action whose vessels have arrived, unless the player wants no animations.
pub(super) fn start(
    mut commands: Commands,
    mut arrivals: MessageReader<Arrived>,
    seatings: Query<&Seating>,
    motion: Motion,
) {
    for Arrived { board, aftermath } in arrivals.read() {
        let Ok(seating) = seatings.get(*board) else {
            continue;
        };
        for flash in &aftermath.flashes {
            let timing = moments::timing(&flash.sight);
            if let Some(fading) = motion.start(seating, timing.seconds)
                && let Some(pause) = motion.start(seating, timing.pause)
            {
                commands.spawn((Fleeting, PartOf(*board), pause, HoldsTurn));
                let place = part(*board, place(flash.at), z::FLASHES);
                commands.spawn((Fleeting, place, flash.clone(), fading, Sketch::default()));
            }
        }
    }
}

/// Despawns the flashes that have faded, and those of a board that has jumped to another position.
pub(super) fn clear(
    mut commands: Commands,
    mut jumps: MessageReader<Jumped>,
    fleeting: Query<(Entity, &PartOf, Has<Animation>), With<Fleeting>>,
) {
    let jumped: Vec<_> = jumps.read().map(|jump| jump.board).collect();
    for (entity, part_of, is_running) in fleeting {
        if !is_running || jumped.contains(&part_of.0) {
            commands.entity(entity).despawn();
        }
    }
}

pub(super) fn draw(
    flashes: Query<(&PartOf, &Flash, &Animation, Sketched)>,
    boards: Query<Shown>,
) -> Result {
    for (part_of, flash, animation, mut sketched) in flashes {
        let shown = boards.get(part_of.0)?;
        let picture = sketch(shown.tile_size(), |pen| {
            moments::draw(pen, &shown.scene, flash, animation.progress());
        });
        sketched.replace(picture, &shown.scene.scale);
    }
    Ok(())
}

//! Battles, finds and points, each an entity that fades away.

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use grab_play::games::archipelago::rules::Tile;

use super::art;
use super::effect::Flash;
use super::grid::{place, z};
use super::pen::{Pen, sketch};
use super::sketch::{Sketch, Sketched};
use crate::board::{Animation, HoldsTurn, Jumped, Motion, PartOf, Scale, Seating, part};
use crate::ui::theme;

/// The seconds for which a flash shows.
const FLASH_TIME: f32 = 1.1;
/// The seconds of those for which the next robot waits.
const PAUSE_TIME: f32 = 0.4 * FLASH_TIME;

/// Marks an entity that lasts only as long as its [`Animation`].
#[derive(Component)]
pub(super) struct Fleeting;

/// Starts some flashes on a board, unless the player wants no animations.
pub(super) fn spawn(
    commands: &mut Commands,
    board: Entity,
    seating: &Seating,
    motion: &Motion,
    flashes: &[(Tile, Flash)],
) {
    if !flashes.is_empty()
        && let Some(fading) = motion.start(seating, FLASH_TIME)
        && let Some(pause) = motion.start(seating, PAUSE_TIME)
    {
        commands.spawn((Fleeting, PartOf(board), pause, HoldsTurn));
        for &(tile, flash) in flashes {
            let place = part(board, place(tile), z::FLASHES);
            commands.spawn((Fleeting, place, flash, fading, Sketch::default()));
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
    scales: Query<Ref<Scale>>,
) -> Result {
    for (part_of, &flash, animation, mut sketched) in flashes {
        let scale = scales.get(part_of.0)?;
        let picture = sketch(scale.points_per_unit, |pen| {
            draw_flash(pen, flash, animation.progress())
        });
        sketched.replace(picture, &scale);
    }
    Ok(())
}

/// A flash at an `age` from 0 to 1.
fn draw_flash(pen: &mut Pen, flash: Flash, age: f32) {
    let late_fade = (2.0 - 2.0 * age).min(1.0);
    match flash {
        Flash::Battle => art::burst(&mut pen.scaled(0.7 + age).faded(1.0 - age)),
        Flash::Ripple => pen
            .faded(late_fade)
            .ring(0.6 + 1.2 * age, 0.14, Color32::WHITE),
        Flash::Points(points) => {
            let plate = if points > 0 { theme::GOOD } else { theme::BAD };
            let text = format!("{points:+}");
            pen.faded(late_fade)
                .tag((0.0, -0.6 - age), 0.85, text, Color32::WHITE, plate);
        }
    }
}

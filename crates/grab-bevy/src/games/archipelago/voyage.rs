//! Times the animation of an action: first the vessels sail, and then battles, finds and points flash up.

use std::sync::Arc;

use bevy::prelude::*;
use grab_play::games::archipelago::rules::{Archipelago, Tile};

use super::effect::{Flash, Voyage};
use super::flashes;
use crate::board::{Animation, HoldsTurn, Jumped, Motion, MoveMade, PartOf, Seating};

/// The seconds that any voyage takes.
const SHORTEST_TIME: f32 = 0.15;
/// The seconds that each tile of its longest path adds.
const TIME_FOR_A_TILE: f32 = 0.06;

/// The voyage that is under way on a board, if there is one.
#[derive(Component, Default)]
pub(super) struct Sailing(Option<UnderWay>);

struct UnderWay {
    voyage: Arc<Voyage>,
    /// What shows on arrival.
    flashes: Vec<(Tile, Flash)>,
    /// The entity whose [`Animation`] times the voyage.
    timer: Entity,
}

impl Sailing {
    pub(super) fn voyage(&self) -> Option<&Voyage> {
        self.0.as_ref().map(|under_way| &*under_way.voyage)
    }

    /// How far the voyage has got, from 0 to 1.
    pub(super) fn progress(&self, animations: &Query<&Animation>) -> f32 {
        self.0
            .as_ref()
            .and_then(|under_way| animations.get(under_way.timer).ok())
            .map_or(1.0, Animation::progress)
    }
}

/// Ends a board's voyage, and returns the flashes that were to follow it.
fn stop(commands: &mut Commands, sailing: &mut Mut<Sailing>) -> Vec<(Tile, Flash)> {
    // Taking nothing would still mark the component as changed, and have the chart redrawn.
    if sailing.0.is_some()
        && let Some(under_way) = sailing.0.take()
    {
        commands.entity(under_way.timer).despawn();
        return under_way.flashes;
    }
    Vec::new()
}

/// Animates the last action of this frame. It cuts an earlier voyage short.
pub(super) fn set_sail(
    mut commands: Commands,
    mut moves: MessageReader<MoveMade<Archipelago>>,
    boards: Query<(Entity, &Seating, &mut Sailing)>,
    motion: Motion,
) {
    let moves: Vec<_> = moves.read().collect();
    for (board, seating, mut sailing) in boards {
        let Some(made) = moves.iter().rfind(|made| made.board == board) else {
            continue;
        };
        stop(&mut commands, &mut sailing);
        let Some(voyage) = &made.summary.voyage else {
            flashes::spawn(
                &mut commands,
                board,
                seating,
                &motion,
                &made.summary.flashes,
            );
            continue;
        };
        let longest = voyage.paths.iter().map(|(_, path)| path.len()).max();
        let seconds = SHORTEST_TIME + TIME_FOR_A_TILE * longest.unwrap_or(0) as f32;
        if let Some(animation) = motion.start(seating, seconds) {
            sailing.0 = Some(UnderWay {
                voyage: Arc::clone(voyage),
                flashes: made.summary.flashes.clone(),
                timer: commands.spawn((PartOf(board), animation, HoldsTurn)).id(),
            });
        }
    }
}

/// Ends each voyage whose time is up, and starts its flashes.
pub(super) fn arrive(
    mut commands: Commands,
    boards: Query<(Entity, &Seating, &mut Sailing)>,
    animations: Query<&Animation>,
    motion: Motion,
) {
    for (board, seating, mut sailing) in boards {
        if sailing.progress(&animations) >= 1.0 {
            let due = stop(&mut commands, &mut sailing);
            flashes::spawn(&mut commands, board, seating, &motion, &due);
        }
    }
}

pub(super) fn stop_at_jumps(
    mut commands: Commands,
    mut jumps: MessageReader<Jumped>,
    mut boards: Query<&mut Sailing>,
) {
    for jump in jumps.read() {
        if let Ok(mut sailing) = boards.get_mut(jump.board) {
            stop(&mut commands, &mut sailing);
        }
    }
}

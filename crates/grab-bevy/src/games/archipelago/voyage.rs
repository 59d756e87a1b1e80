//! Times the animation of an action: first the vessels sail, and then battles, finds and points flash up.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Pos2;
use grab_play::games::archipelago::rules::{Archipelago, Tile};

use super::effect::{Aftermath, Voyage};
use super::grid::place;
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
    aftermath: Arc<Aftermath>,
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

/// An action's vessels have arrived, or it had none that sail.
#[derive(Message)]
pub(super) struct Arrived {
    pub board: Entity,
    pub aftermath: Arc<Aftermath>,
}

/// The share of its path that a vessel has come at a voyage's progress. Vessels start and stop gently.
pub(super) fn eased(progress: f32) -> f32 {
    EaseFunction::SmoothStep.sample_clamped(progress)
}

/// The point at a share of a path.
pub(super) fn along(path: &[Tile], share: f32) -> Option<Pos2> {
    let steps = share.clamp(0.0, 1.0) * path.len().checked_sub(1)? as f32;
    let from = place(*path.get(steps.floor() as usize)?);
    let to = place(*path.get(steps.ceil() as usize)?);
    Some(from.lerp(to, steps.fract()))
}

/// Ends a board's voyage, if it has one.
fn stop(commands: &mut Commands, board: Entity, sailing: &mut Mut<Sailing>) -> Option<Arrived> {
    // Taking nothing would still mark the component as changed, and have the chart redrawn.
    sailing.voyage()?;
    let UnderWay {
        aftermath, timer, ..
    } = sailing.0.take()?;
    commands.entity(timer).despawn();
    Some(Arrived { board, aftermath })
}

/// Animates each action. It cuts an earlier voyage short.
pub(super) fn set_sail(
    mut commands: Commands,
    mut moves: MessageReader<MoveMade<Archipelago>>,
    mut boards: Query<(&Seating, &mut Sailing)>,
    mut arrivals: MessageWriter<Arrived>,
    motion: Motion,
) {
    for made in moves.read() {
        let board = made.board;
        let Ok((seating, mut sailing)) = boards.get_mut(board) else {
            continue;
        };
        arrivals.write_batch(stop(&mut commands, board, &mut sailing));
        let aftermath = Arc::clone(&made.summary.aftermath);
        if let Some(voyage) = &made.summary.voyage
            && let Some(animation) = motion.start(seating, seconds(voyage))
        {
            sailing.0 = Some(UnderWay {
                voyage: Arc::clone(voyage),
                aftermath,
                timer: commands.spawn((PartOf(board), animation, HoldsTurn)).id(),
            });
        } else {
            arrivals.write(Arrived { board, aftermath });
        }
    }
}

fn seconds(voyage: &Voyage) -> f32 {
    let longest = voyage.paths.iter().map(|(_, path)| path.len()).max();
    SHORTEST_TIME + TIME_FOR_A_TILE * longest.unwrap_or(0) as f32
}

/// Ends each voyage whose time is up.
pub(super) fn arrive(
    mut commands: Commands,
    boards: Query<(Entity, &mut Sailing)>,
    animations: Query<&Animation>,
    mut arrivals: MessageWriter<Arrived>,
) {
    for (board, mut sailing) in boards {
        if sailing.progress(&animations) >= 1.0 {
            arrivals.write_batch(stop(&mut commands, board, &mut sailing));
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
            stop(&mut commands, jump.board, &mut sailing);
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::pos2;

    use super::*;

    #[test]
    fn a_ship_follows_its_path_round_corners() {
        let path = [Tile::new(15, 15), Tile::new(15, 16), Tile::new(16, 16)];
        assert_eq!(along(&path, 0.0), Some(pos2(0.0, 0.0)));
        assert_eq!(along(&path, 0.5), Some(pos2(1.0, 0.0)));
        assert_eq!(along(&path, 1.0), Some(pos2(1.0, 1.0)));
        assert_eq!(along(&[], 0.5), None);
    }
}

//! The end of a game on its map: a wave of the winner's colour, or the land going dark.

use bevy::prelude::*;
use bevy_egui::egui::Pos2;
use grab_game::{Ending, Outcome, View};
use grab_play::games::grab::rules::{CountryId, Grab, PlayerId};

use super::sequence::{self, Sequence};
use crate::board::{Animation, BoardScene, BoardSceneItem, HoldsTurn, Motion, PartOf, part};
use crate::frame::Present;

/// The seconds in which the finale spreads over the map. The result waits as long.
const SPREADING: f32 = 1.1;
/// The seconds in which it then gives way to the final position.
const FADING: f32 = 0.7;

pub(super) fn plugin(app: &mut App) {
    let systems = (start_finales, end_finales)
        .chain()
        .after(sequence::advance);
    app.add_systems(Update, systems.in_set(Present::Reactions));
}

/// Whether a board's game was over when it was last looked at. A game that is opened after its end has no finale.
#[derive(Component)]
pub(super) struct WasOver(pub bool);

/// An entity of a board, whose animation is that of the game's end.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(super) struct Finale {
    /// Whose colour spreads, or `None` if the player has lost and darkness does.
    pub winner: Option<PlayerId>,
    /// Where the last battle was, if that ended the game.
    pub origin: Option<CountryId>,
}

impl Finale {
    /// How far it has spread, and how strong it is, both from 0 to 1.
    pub(super) fn extent(animation: &Animation) -> (f32, f32) {
        let age = animation.progress() * (SPREADING + FADING);
        let faded = EaseFunction::SmoothStep.sample_clamped((age - SPREADING) / FADING);
        ((age / SPREADING).min(1.0), 1.0 - faded)
    }
}

fn start_finales(
    mut commands: Commands,
    boards: Query<(BoardScene<Grab>, &Sequence, &mut WasOver)>,
    motion: Motion,
) {
    for (scene, sequence, mut was_over) in boards {
        let outcome = scene.view().outcome();
        let is_new = !std::mem::replace(&mut was_over.0, outcome.is_some());
        let delay = sequence.time_to_last_arrival();
        if is_new
            && let Some(outcome) = outcome
            && let Some(finale) = finale(outcome, &scene, sequence)
            && let Some(animation) = motion.start_after(&scene.seating, delay, SPREADING + FADING)
        {
            commands.spawn((
                finale,
                animation,
                HoldsTurn,
                part(scene.board, Pos2::ZERO, 0.0),
            ));
        }
    }
}

/// Nothing for a draw.
fn finale(outcome: &Outcome, scene: &BoardSceneItem<Grab>, sequence: &Sequence) -> Option<Finale> {
    let is_first = |seat: PlayerId| outcome.ranks()[seat.index()] == 1;
    let mut local_seats = PlayerId::all(outcome.ranks().len()).filter(|&seat| scene.is_local(seat));
    let is_lost = scene.seating.me.is_some() && !local_seats.any(is_first);
    let winner = if is_lost || outcome.ending() == Ending::HumansOut {
        None
    } else {
        Some(outcome.winner()?)
    };
    let last_blow = sequence.steps().iter().rfind(|step| step.knocks_out);
    Some(Finale {
        winner,
        origin: last_blow.map(|step| step.target.country),
    })
}

/// Lets the result come once a finale has spread, and removes one that has faded or whose game goes on.
fn end_finales(
    mut commands: Commands,
    finales: Query<(Entity, &PartOf, &Animation), With<Finale>>,
    boards: Query<&WasOver>,
) -> Result {
    for (entity, part_of, animation) in finales {
        let (spread, _) = Finale::extent(animation);
        if animation.progress() >= 1.0 || !boards.get(part_of.0)?.0 {
            commands.entity(entity).despawn();
        } else if spread >= 1.0 {
            commands.entity(entity).remove::<HoldsTurn>();
        }
    }
    Ok(())
}

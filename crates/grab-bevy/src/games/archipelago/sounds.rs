//! The sounds of actions: one as a ship sets out, and one for what it finds or meets.

use bevy::prelude::*;
use grab_play::games::archipelago::rules::{Archipelago, Event, Team};

use super::voyage::Arrived;
use crate::board::{BoardScene, MoveMade};
use crate::feedback::Sound;

pub(super) fn play(
    mut moves: MessageReader<MoveMade<Archipelago>>,
    mut arrivals: MessageReader<Arrived>,
    scenes: Query<BoardScene<Archipelago>>,
    mut sounds: MessageWriter<Sound>,
) {
    for made in moves.read() {
        if let Ok(scene) = scenes.get(made.board)
            && !scene.seating.is_hurried
            && scene.is_local(made.seat)
            && made.summary.aftermath.events.iter().any(is_handiwork)
        {
            sounds.write(Sound::Tap);
        }
    }
    for Arrived { board, aftermath } in arrivals.read() {
        if let Ok(scene) = scenes.get(*board)
            && !scene.seating.is_hurried
        {
            let is_ours = |team: Team| scene.is_local(team.seat());
            sounds.write_batch(weightiest(&aftermath.events, is_ours));
        }
    }
}

/// Whether an event is something plain that a team has just done.
fn is_handiwork(event: &Event) -> bool {
    matches!(
        event,
        Event::Sailed { .. }
            | Event::Loaded { .. }
            | Event::Unloaded { .. }
            | Event::Bartered { .. }
    )
}

/// The sound of the event that matters most to the people at this screen.
fn weightiest(events: &[Event], is_ours: impl Fn(Team) -> bool) -> Option<Sound> {
    let weighed = |event: &Event| match *event {
        Event::Eliminated { .. } => Some((6, Sound::Knockout)),
        Event::Battle { team, won, .. } if is_ours(team) => Some((
            5,
            if won {
                Sound::PirateBeaten
            } else {
                Sound::ShipBeaten
            },
        )),
        Event::Delivered { team, .. } if is_ours(team) => Some((4, Sound::Delivery)),
        Event::Scored { team, points, .. } if is_ours(team) => {
            Some((3, if points > 0 { Sound::Gain } else { Sound::Loss }))
        }
        Event::Taxed { team, .. } if is_ours(team) => Some((3, Sound::Loss)),
        Event::Completed { team, .. } if is_ours(team) => Some((2, Sound::Gain)),
        Event::Delivered { .. } => Some((1, Sound::Chime)),
        Event::Battle { .. } => Some((1, Sound::Skirmish)),
        _ => None,
    };
    let (_, sound) = events
        .iter()
        .filter_map(weighed)
        .max_by_key(|&(weight, _)| weight)?;
    Some(sound)
}

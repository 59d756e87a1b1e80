//! The sounds of actions.

use bevy::prelude::*;
use grab_play::games::archipelago::rules::{Archipelago, Event, Team};

use crate::board::{BoardScene, MoveMade};
use crate::feedback::Sound;

/// Each action makes one sound: that of its last event which concerns a person at this screen.
pub(super) fn play(
    mut moves: MessageReader<MoveMade<Archipelago>>,
    scenes: Query<BoardScene<Archipelago>>,
    mut sounds: MessageWriter<Sound>,
) {
    for made in moves.read() {
        if let Ok(scene) = scenes.get(made.board)
            && !scene.seating.is_hurried
        {
            let mut audible = made.summary.events.iter().filter_map(sound_of);
            if let Some((_, sound)) = audible.rfind(|(team, _)| scene.is_local(team.seat())) {
                sounds.write(sound);
            }
        }
    }
}

/// The team that hears an event, and what it hears.
fn sound_of(event: &Event) -> Option<(Team, Sound)> {
    match *event {
        Event::Scored {
            team, points: 1.., ..
        }
        | Event::Battle {
            team, won: true, ..
        }
        | Event::Completed { team, .. } => Some((team, Sound::Gain)),
        Event::Scored { team, .. } | Event::Battle { team, .. } => Some((team, Sound::Loss)),
        Event::Sailed { team, .. } | Event::Loaded { team, .. } | Event::Unloaded { team, .. } => {
            Some((team, Sound::Tap))
        }
        _ => None,
    }
}

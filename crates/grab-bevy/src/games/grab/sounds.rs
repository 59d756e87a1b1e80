//! The sounds of moves.

use bevy::prelude::*;
use grab_play::games::grab::rules::{Grab, MoveResult};

use crate::board::{BoardScene, MoveMade};
use crate::feedback::Sound;

/// The people at this screen hear their own moves, and the conquest of their land.
pub(super) fn play(
    mut moves: MessageReader<MoveMade<Grab>>,
    scenes: Query<BoardScene<Grab>>,
    mut sounds: MessageWriter<Sound>,
) {
    for made in moves.read() {
        if let Some(line) = &made.summary
            && let Ok(scene) = scenes.get(made.board)
            && !scene.seating.is_hurried
        {
            sounds.write(match (line.effect.result, scene.is_local(made.seat)) {
                (MoveResult::Conquered { .. }, true) => Sound::Gain,
                (MoveResult::Repelled { .. }, true) => Sound::Loss,
                (_, true) => Sound::Tap,
                (MoveResult::Conquered { defender, .. }, false) if scene.is_local(defender) => {
                    Sound::Loss
                }
                (_, false) => continue,
            });
        }
    }
}

//! The sounds of moves, each at the moment when it is seen.

use bevy::prelude::*;
use grab_play::games::grab::rules::{Grab, Move, MoveResult};

use super::sequence::{self, Cue, Stage, Step};
use crate::board::{BoardScene, BoardSceneItem, Motion, MoveMade};
use crate::feedback::Sound;
use crate::frame::Present;

pub(super) fn plugin(app: &mut App) {
    let systems = (play_cues.after(sequence::advance), play_passes);
    app.add_systems(Update, systems.in_set(Present::Reactions));
}

fn play_cues(
    mut cues: MessageReader<Cue>,
    scenes: Query<BoardScene<Grab>>,
    motion: Motion,
    mut sounds: MessageWriter<Sound>,
) {
    for cue in cues.read() {
        if let Ok(scene) = scenes.get(cue.board)
            && let Some(sound) = sound_of(&cue.step, &scene)
            // Without animations these would all sound at once, and tell nothing.
            && (sound != Sound::Skirmish || motion.is_on(&scene.seating))
        {
            sounds.write(sound);
        }
    }
}

/// The people at this screen hear their own moves and the attacks on them, and other battles only faintly.
fn sound_of(step: &Step, scene: &BoardSceneItem<Grab>) -> Option<Sound> {
    let is_mine = scene.is_local(step.seat);
    let is_against_me = scene.is_local(step.target.owner);
    if step.stage != Stage::Arrived {
        return is_mine.then_some(Sound::March);
    }
    match step.result {
        MoveResult::Conquered { .. } if step.knocks_out => Some(Sound::Knockout),
        MoveResult::Conquered { .. } if is_mine => Some(Sound::Conquest),
        MoveResult::Conquered { .. } if is_against_me => Some(Sound::LandLost),
        MoveResult::Repelled { .. } if is_mine || is_against_me => Some(Sound::Clash),
        MoveResult::Conquered { .. } | MoveResult::Repelled { .. } => Some(Sound::Skirmish),
        _ => is_mine.then_some(Sound::Tap),
    }
}

/// A pass has nothing to show, so it is heard at once.
fn play_passes(
    mut moves: MessageReader<MoveMade<Grab>>,
    scenes: Query<BoardScene<Grab>>,
    mut sounds: MessageWriter<Sound>,
) {
    for made in moves.read() {
        if let Some(line) = &made.summary
            && line.effect.chosen == Move::Pass
            && let Ok(scene) = scenes.get(made.board)
            && scene.is_local(made.seat)
            && !scene.seating.is_hurried
        {
            sounds.write(Sound::Tap);
        }
    }
}

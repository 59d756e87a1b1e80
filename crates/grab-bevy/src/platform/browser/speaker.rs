//! Plays the client's sounds through the page.

use std::collections::{HashMap, HashSet};

use bevy::prelude::*;
use grab_browser::page;

use crate::feedback::{SAMPLE_RATE, Sound};
use crate::storage::UserSettings;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, play_sounds);
}

/// Plays each of the frame's sounds once.
fn play_sounds(
    mut sounds: MessageReader<Sound>,
    settings: Res<UserSettings>,
    mut clips: Local<HashMap<Sound, Vec<f32>>>,
) {
    let sounds: HashSet<_> = sounds.read().copied().collect();
    if settings.mute {
        return;
    }
    for sound in sounds {
        let samples = clips.entry(sound).or_insert_with(|| sound.samples());
        page::play_sound(samples, SAMPLE_RATE, settings.volume.powi(2));
    }
}

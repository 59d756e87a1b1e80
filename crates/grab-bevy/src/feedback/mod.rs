//! What the player is told: toasts that fade by themselves, notices that wait to be read, and sounds.

mod notices;
mod sound;
pub(crate) mod toasts;
mod writer;

use bevy::prelude::*;

pub(crate) use self::notices::Notice;
pub(crate) use self::sound::{SAMPLE_RATE, Sound};
pub(crate) use self::toasts::Toast;
pub(crate) use self::writer::Feedback;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Sound>()
        .add_plugins((notices::plugin, toasts::plugin));
}

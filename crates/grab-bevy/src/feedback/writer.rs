//! Writes the messages that tell the player something.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use grab_play::words::sentence;

use super::notices::Notice;
use super::sound::Sound;
use super::toasts::Toast;

/// Toasts, notices and sounds, for any system.
#[derive(SystemParam)]
pub(crate) struct Feedback<'w> {
    toasts: MessageWriter<'w, Toast>,
    notices: MessageWriter<'w, Notice>,
    sounds: MessageWriter<'w, Sound>,
}

impl Feedback<'_> {
    /// Shows a sentence over the board for a moment.
    pub(crate) fn toast(&mut self, text: impl ToString) {
        self.toasts.write(Toast::Remark(text.to_string()));
    }

    /// Says why something cannot be done, with the sound for that.
    pub(crate) fn refuse(&mut self, reason: impl ToString) {
        self.toasts.write(Toast::Refusal(sentence(reason)));
        self.sound(Sound::Refused);
    }

    /// Takes any toast away.
    pub(crate) fn end_toast(&mut self) {
        self.toasts.write(Toast::End);
    }

    /// Takes an earlier refusal away.
    pub(crate) fn end_refusal(&mut self) {
        self.toasts.write(Toast::EndRefusal);
    }

    /// Takes an earlier refusal away if something has been done, and otherwise says why it has not.
    pub(crate) fn report(&mut self, result: Result<(), impl ToString>) {
        match result {
            Ok(()) => self.end_refusal(),
            Err(reason) => self.refuse(reason),
        }
    }

    /// Shows a dialog that stays until it is dismissed.
    pub(crate) fn notice(&mut self, title: &str, text: impl ToString) {
        self.notices.write(Notice::new(title, text));
    }

    /// Makes a sound.
    pub(crate) fn sound(&mut self, sound: Sound) {
        self.sounds.write(sound);
    }
}

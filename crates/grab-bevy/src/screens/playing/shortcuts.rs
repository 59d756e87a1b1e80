//! The keys of a live game.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use crate::board::ClientGame;
use crate::feedback::Feedback;
use crate::play::{Confirm, Live, PlayRequest};
use crate::ui::Keys;

pub(super) fn read_keys<G: ClientGame>(
    keys: Keys,
    live: Res<Live<G>>,
    mut requests: MessageWriter<PlayRequest>,
    mut confirms: MessageWriter<Confirm<G>>,
    mut feedback: Feedback,
) {
    if keys.pressed(Key::T) {
        requests.write(PlayRequest::ToggleThoughts);
    }
    if live.is_over() {
        return;
    }
    if keys.pressed(Key::Space) && live.may_step() {
        requests.write(PlayRequest::NextStep);
    }
    if keys.pressed(Key::A) && live.is_paced() && live.may_be_helped() {
        requests.write(PlayRequest::ToggleAutoplay);
    }
    if keys.pressed(Key::H) {
        requests.write(PlayRequest::Hint);
    }
    if keys.pressed(Key::N) {
        requests.write(PlayRequest::NextMove);
    }
    if keys.pressed(Key::F)
        && let Some(me) = live.me()
    {
        match live.why_cannot_finish(me) {
            Some(reason) => feedback.refuse(format!("Finish for me: {reason}")),
            None => {
                confirms.write(Confirm::finish_for(me));
            }
        }
    }
}

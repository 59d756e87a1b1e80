//! The keys of a live game.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Modifiers};

use crate::board::ClientGame;
use crate::feedback::Feedback;
use crate::play::{Confirm, Live, PlayRequest, take_back, take_hint, toggle_autoplay};
use crate::states::{Page, Screen};
use crate::ui::Keys;

pub(super) fn read_keys<G: ClientGame>(
    mut commands: Commands,
    keys: Keys,
    live: Res<Live<G>>,
    mut requests: MessageWriter<PlayRequest>,
    mut confirms: MessageWriter<Confirm<G>>,
    mut feedback: Feedback,
) {
    if keys.pressed(Key::T) {
        requests.write(PlayRequest::ToggleThoughts);
    }
    if keys.pressed(Key::Escape) {
        commands.set_state(Screen::Home(G::KIND, Page::Front));
    }
    if live.is_over() {
        return;
    }
    if keys.pressed(Key::Space) && live.may_step() {
        requests.write(PlayRequest::NextStep);
    }
    if keys.pressed(Key::A) && live.is_paced() && live.may_be_helped() {
        toggle_autoplay(&mut commands, &live);
    }
    if keys.pressed(Key::H) {
        take_hint(&mut commands, &live);
    }
    if live.has_take_back()
        && (keys.pressed(Key::Backspace) || keys.pressed_with(Modifiers::COMMAND, Key::Z))
    {
        take_back(&mut commands, &live);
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

//! Passes on what the player wants done, whether by a click, a key or a button.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use grab_play::games::archipelago::rules::{Action, Archipelago};

use crate::feedback::Feedback;
use crate::play::MoveWanted;

/// The way to the game in play, and back to the player.
#[derive(SystemParam)]
pub(super) struct Requests<'w> {
    moves: MessageWriter<'w, MoveWanted<Archipelago>>,
    pub feedback: Feedback<'w>,
}

impl Requests<'_> {
    /// Asks the rules to play an action.
    pub(super) fn play(&mut self, action: Action) {
        self.moves.write(MoveWanted(action));
    }
}

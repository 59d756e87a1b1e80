//! Tells the page of a lesson from that of a game.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use grab_play::games::dots::rules::Dots;

use crate::play::Live;

/// A lesson has a task in place of a winner, so the page leaves out what it would say of winning.
#[derive(SystemParam)]
pub(super) struct LessonInPlay<'w>(Option<Res<'w, Live<Dots>>>);

impl LessonInPlay<'_> {
    /// Whether it is on a board.
    pub(super) fn is_on(&self, board: Entity) -> bool {
        self.0
            .as_ref()
            .is_some_and(|live| live.board == board && live.exercise().is_some())
    }
}

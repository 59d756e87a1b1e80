//! Takes moves back, where the game allows it and no other machine takes part.

use std::any::Any;

use super::flow::PlayError;
use super::state::Session;
use crate::details::GameDetails;
use crate::lesson::Lesson;
use crate::pace::Autoplay;
use crate::source::LocalGame;
use crate::take_back::WayBack;

impl<G: GameDetails> Session<G> {
    /// Whether this is a game in which a person here can take moves back at all.
    pub fn has_take_back(&self) -> bool {
        G::TAKE_BACK.is_some() && !self.source.is_shared() && self.is_attended()
    }

    /// Whether there is a move to take back now.
    pub fn may_take_back(&self) -> bool {
        self.way_back().is_some()
    }

    /// Whether taking it back would be the first help in this game.
    pub fn would_take_back_be_first_help(&self) -> bool {
        !self.attempt.assisted && self.way_back().is_some_and(|way| way.is_help)
    }

    /// Takes back the last move of a person, with the robots' answers to it. Then call [`catch_up`](Self::catch_up).
    ///
    /// # Errors
    /// If there is none that the game lets go.
    pub fn take_back(&mut self) -> Result<(), PlayError> {
        let way = self.way_back().ok_or(PlayError::NoWayBack)?;
        let local = self.source_as::<LocalGame<G>>().ok_or(PlayError::Shared)?;
        local.take_back()?;
        if way.is_help {
            self.attempt.assisted = true;
        }
        self.pace.autoplay = Autoplay::Off;
        self.awaited = None;
        self.thoughts.forget_after(way.events);
        self.lesson = self
            .record()
            .and_then(|record| Lesson::of(&self.attempt, record));
        Ok(())
    }

    fn way_back(&self) -> Option<WayBack> {
        let local = (&*self.source as &dyn Any).downcast_ref::<LocalGame<G>>()?;
        local.way_back()
    }
}

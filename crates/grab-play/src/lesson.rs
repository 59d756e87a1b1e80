//! How far the player has come through the steps of a level that teaches something.

use grab_game::View;
use grab_match::{Event, Match, Record};

use crate::attempt::Attempt;
use crate::campaign::LessonStep;
use crate::details::GameDetails;

/// A level's steps, and the present one.
pub(crate) struct Lesson<G: GameDetails> {
    steps: &'static [LessonStep<G>],
    index: usize,
}

impl<G: GameDetails> Lesson<G> {
    /// The lesson of an attempt as it stands at the end of its record, if it is at a level that has one.
    pub(crate) fn of(attempt: &Attempt, record: &Record<G>) -> Option<Self> {
        let (_, level) = attempt.challenge.as_ref()?.level::<G>()?;
        if level.steps.is_empty() {
            return None;
        }
        let mut lesson = Self {
            steps: level.steps,
            index: 0,
        };
        let mut game = Match::resume(record.truncated(0)).ok()?;
        for event in &record.events {
            if let Event::Move(chosen) = event
                && game.view().turn() == attempt.player
            {
                lesson.follow(game.view(), chosen);
            }
            game.apply(event.clone()).ok()?;
        }
        Some(lesson)
    }

    /// The present step, with its index.
    pub(crate) fn step(&self) -> (usize, &'static LessonStep<G>) {
        (self.index, &self.steps[self.index])
    }

    /// Goes on to the next step, if the player's move in the position `before` shows that this one is learnt.
    pub(crate) fn follow(&mut self, before: &G::View, chosen: &G::Move) {
        let has_next = self.index + 1 < self.steps.len();
        if has_next && (self.steps[self.index].learnt)(before, chosen) {
            self.index += 1;
        }
    }
}

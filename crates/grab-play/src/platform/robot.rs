//! A robot in its seat.

use std::future::poll_fn;
use std::task::{Poll, Waker};
use std::time::Duration;

use grab_game::Game;
use grab_match::{Fault, Thoughts};

use super::error::PlatformError;

/// What a robot answered when it was asked for a move.
pub struct Answer<G: Game> {
    /// Its move, which the rules have not judged yet, or its fault.
    pub choice: Result<G::Move, Fault>,
    /// Its time, and its notes, marks and prints if it was watched.
    pub thoughts: Thoughts,
}

/// A robot that plays one seat somewhere else, such as in a process of its own. Dropping it ends it.
pub trait Robot<G: Game>: Send + Sync {
    /// Starts it ahead of its first move, to spare the player a wait. If it fails, that move is lost.
    fn start_early(&mut self, view: &G::View);

    /// Asks for a move, unless the robot is thinking already. If the answer is not there yet, `waker` is woken when it
    /// comes. A platform that can block waits for it up to `wait`.
    ///
    /// # Errors
    /// If the platform kept the robot from answering. That is no fault of the robot's, and it can be asked again.
    fn ask(
        &mut self,
        view: &G::View,
        is_watched: bool,
        wait: Duration,
        waker: &Waker,
    ) -> Result<Option<Answer<G>>, PlatformError>;

    /// Drops the answer that the robot is working on, if there is one.
    fn withdraw_question(&mut self);

    /// Tells it which rule its last move broke.
    fn tell_refusal(&mut self, rule: &str);

    /// Makes it start afresh at its next move.
    fn restart(&mut self);

    /// Tells it how the game has ended.
    fn tell_end(&mut self, view: &G::View);

    /// Ends it, after its end hook if it is in that. Returns any fault there.
    fn finish(self: Box<Self>) -> Option<Fault>;
}

impl<G: Game> dyn Robot<G> {
    /// Asks for a move, and awaits it.
    ///
    /// # Errors
    /// As [`Robot::ask`] does.
    pub async fn answer(
        &mut self,
        view: &G::View,
        is_watched: bool,
    ) -> Result<Answer<G>, PlatformError> {
        poll_fn(|context| {
            ready_if_some(self.ask(view, is_watched, Duration::ZERO, context.waker()))
        })
        .await
    }
}

/// Turns "nothing yet" into a future's `Pending`.
pub(crate) fn ready_if_some<T, E>(result: Result<Option<T>, E>) -> Poll<Result<T, E>> {
    result.transpose().map_or(Poll::Pending, Poll::Ready)
}

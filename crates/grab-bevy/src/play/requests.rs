//! What the player can ask of the game in play.

use bevy::prelude::*;
use grab_game::{Game, PlayerId};

/// A move for the person on turn. If the rules refuse it, the player is told why.
#[derive(Message)]
pub(crate) struct MoveWanted<G: Game>(pub G::Move);

/// Anything else.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlayRequest {
    /// Pass, or with nobody playing let one round be played.
    NextStep,
    /// Switch Autoplay on or off.
    ToggleAutoplay,
    /// Switch "See it think" on or off.
    ToggleThoughts,
    /// Hold the robots after each move, or let them run.
    SetStepping(bool),
    /// Let the robot that is held make its move.
    NextMove,
    /// Show the adviser's move.
    Hint,
    /// Take back the last move of a person here.
    TakeBack,
    /// Give a seat to the adviser.
    FinishFor(PlayerId),
    /// Give up for a seat.
    Resign(PlayerId),
    /// Accept the robots' offer to give up, or end a game against them whose winner is certain.
    EndEarly,
    /// After every person is out, let the robots play to the end.
    LetRobotsFinish,
}

//! The messages between Grab and a robot that was packed with this SDK. Both sides use these types.
//!
//! Users keep packed robots, so nothing here may change. Anything new is a further kind of [`Request`], which Grab sends
//! only to robots whose label asks for it.
//!
//! A message is one of these values as postcard, followed by a body.

mod flat;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use flat::{FlatLists, write_flat};

/// What Grab asks.
#[derive(Serialize, Deserialize)]
pub enum Request<'a> {
    /// Make the robot. The body is the game's encoded `Fixed`, and then its `Frame`.
    Start(#[serde(borrow)] StartRequest<'a>),
    /// Choose a move. The body is the `Frame`.
    Plan {
        /// Whether notes and marks are wanted.
        watched: bool,
    },
    /// Choose a move of Grab while nobody looks. The body is from [`write_flat`].
    PlanFlat,
    /// The last move was refused.
    Refused {
        /// Why.
        reason: &'a str,
    },
    /// The game is over. The body is the last `Frame`.
    End,
}

/// All that a robot is told once.
#[derive(Serialize, Deserialize)]
pub struct StartRequest<'a> {
    /// The game's `NAME`.
    pub game: &'a str,
    /// Which of the module's robots is to play.
    pub robot: &'a str,
    /// Its seat.
    pub seat: u8,
    /// Its seed.
    pub seed: [u8; 32],
    /// The time that it may take for a move.
    pub move_time: Option<Duration>,
    /// The names and values of the parameters that were set.
    #[serde(borrow)]
    pub settings: Vec<(&'a str, &'a str)>,
    /// How many bytes of the body are the `Fixed`.
    pub fixed_length: u32,
}

/// What the robot answers. If it was asked for a move, the body is that.
#[derive(Serialize, Deserialize)]
pub struct Answer {
    /// How it went.
    pub status: Status,
    /// The robot's notes.
    pub notes: Vec<String>,
    /// The robot's marks.
    pub marks: Vec<Mark>,
}

/// How a request went.
#[derive(Serialize, Deserialize)]
pub enum Status {
    /// It worked.
    Done,
    /// The robot panicked, and this says where and why.
    Panicked(String),
    /// The module could not use what it was given, and this says why.
    Rejected(String),
}

/// A label on the board.
#[derive(Serialize, Deserialize)]
pub struct Mark {
    /// Where.
    pub at: [u16; 2],
    /// Red, green and blue.
    pub colour: [u8; 3],
    /// A few characters.
    pub text: String,
}

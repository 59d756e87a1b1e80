//! The private messages between the page and its workers.

use std::collections::BTreeMap;

use grab_game::{PlayerId, Seed};
use grab_match::{Fault, Thoughts};
use grab_play::GameKind;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    /// Compiles a packed file. This comes first, and only once.
    Load(Vec<u8>),
    /// Seats one of its robots, in place of any earlier one.
    Seat(Seating),
    Order(Order),
}

/// Which robot sits where.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Seating {
    pub(super) game: GameKind,
    /// What its file calls it.
    pub(super) robot: String,
    pub(super) parameters: BTreeMap<String, String>,
    pub(super) seat: PlayerId,
    pub(super) seed: Seed,
    /// The part of the position that never changes, encoded.
    pub(super) fixed: Vec<u8>,
}

/// Something for the seated robot to do. Frames are encoded.
#[derive(Serialize, Deserialize)]
pub(super) enum Order {
    Start { frame: Vec<u8> },
    Choose { frame: Vec<u8>, is_watched: bool },
    Refused(String),
    Restart,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Reply {
    /// The encoded move, if one was asked for.
    pub(super) choice: Result<Vec<u8>, Fault>,
    pub(super) thoughts: Thoughts,
}

impl From<Result<Vec<u8>, Fault>> for Reply {
    fn from(choice: Result<Vec<u8>, Fault>) -> Self {
        Self {
            choice,
            thoughts: Thoughts::default(),
        }
    }
}

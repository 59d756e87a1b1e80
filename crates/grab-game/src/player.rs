//! Seats and who sits in them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The most seats that any game has.
pub const MAX_PLAYERS: usize = 16;

/// A seat in a game, counted from 0.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
#[repr(transparent)]
pub struct PlayerId(pub u8);

impl PlayerId {
    /// The seat as an index into a list with an entry for each seat.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The first `seats` seats, in order.
    pub fn all(
        seats: usize,
    ) -> impl DoubleEndedIterator<Item = PlayerId> + ExactSizeIterator + Clone {
        (0..seats.min(MAX_PLAYERS) as u8).map(PlayerId)
    }
}

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Who chooses a seat's moves. Some rules depend on it: a game of Grab ends when its last human is out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    /// A person, at this screen or another.
    Human,
    /// A program.
    Robot,
}

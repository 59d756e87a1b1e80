//! The parts of a file that are left out of the game read from it.

use std::fmt;

/// A move in a file that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refused {
    /// Its number, from 1. Each dot is a move, except those of the starting position.
    pub number: usize,
    /// The number of moves in the file's main line.
    pub of: usize,
    /// The move as the file has it, such as `B[cd]`.
    pub written: String,
    /// Why it cannot be played.
    pub reason: String,
}

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "move {} of {}, {}, is refused: {}",
            self.number, self.of, self.written, self.reason
        )
    }
}

/// A part of a file that is no part of the game that was read from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Omission {
    /// Every branch but the first.
    #[error("the game has variations, and only its first branch is read")]
    Variations,
    /// Every game but the first.
    #[error("the file holds further games, and only the first is read")]
    FurtherGames,
    /// Bytes that are no text in the encoding with this name.
    #[error(
        "some letters are not {0}, and are read as \u{fffd} (correct the file's CA[..], or remove it)"
    )]
    Letters(&'static str),
}

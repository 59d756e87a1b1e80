//! SGF (`FF[4]`, `GM[40]`): the game files of Dots servers and engines.
//!
//! ```
//! use dots_core::sgf::SgfGame;
//!
//! let game = SgfGame::read(b"(;GM[40]SZ[9]AB[dc][ed][de]AW[dd];B[cd];W[dd])")?;
//! assert_eq!(game.replay()?.scores(), [1, 0]);
//! assert_eq!(game.refused.unwrap().number, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod moves;
mod read;
mod syntax;
mod values;
mod write;

use std::fmt;

use grab_game::{Game, Invalid};

pub use self::values::result_of;
use crate::{Dots, DotsOptions, DotsSetup, DotsView, Move, Side};

/// The size of the largest file that is read or written.
pub const MAX_BYTES: usize = 1 << 20;

/// The main line of an SGF file, as a game that [`Dots`] can play through.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SgfGame {
    /// The rules and the size. They are Classic unless the file says Mania.
    pub options: DotsOptions,
    /// The starting dots, the order of turns where it is not the rules' own, and a transcript of all else that the
    /// file says.
    pub setup: DotsSetup,
    /// The moves, up to the first that was refused.
    pub moves: Vec<Move>,
    /// Who resigned after the last move.
    pub resigned: Option<Side>,
    /// The players' names as plain text; empty where the file gives none.
    pub names: [String; 2],
    /// The file's own result as plain text, such as `B+17`. Writing ignores it.
    pub result: Option<String>,
    /// Whether the game was played under Polish rules, and so is replayed by its chains. Writing ignores it.
    pub polish: bool,
    /// The move at which reading stopped.
    pub refused: Option<Refused>,
    /// What else in the file was not read.
    pub omissions: Vec<Omission>,
}

impl SgfGame {
    /// A game with no move yet and nameless players.
    pub fn new(options: DotsOptions, setup: DotsSetup) -> Self {
        Self {
            options,
            setup,
            moves: Vec::new(),
            resigned: None,
            names: Default::default(),
            result: None,
            polish: false,
            refused: None,
            omissions: Vec::new(),
        }
    }

    /// Whether some bytes start as an SGF file does.
    pub fn recognise(bytes: &[u8]) -> bool {
        syntax::start(syntax::outline(bytes).trim_start()) == Some(0)
    }

    /// The position after all the moves.
    ///
    /// # Errors
    /// If the fields were changed to something that is not a legal game.
    pub fn replay(&self) -> Result<DotsView, Invalid> {
        self.replay_with(|_, _, _| {})
    }

    /// Shows `each` every move between the positions before and after it.
    fn replay_with(
        &self,
        mut each: impl FnMut(&DotsView, Move, &DotsView),
    ) -> Result<DotsView, Invalid> {
        let mut game = Dots::from_setup(&self.options, &self.setup)?;
        for (index, chosen) in self.moves.iter().enumerate() {
            let before = game.view().clone();
            game.play(chosen).map_err(|illegal| {
                Invalid::new(format!("move {} is illegal: {illegal}", index + 1))
            })?;
            each(&before, *chosen, game.view());
        }
        if let Some(side) = self.resigned {
            game.resign(side.into());
        }
        Ok(game.view().clone())
    }
}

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

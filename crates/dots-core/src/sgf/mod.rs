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

mod decode;
mod read;
mod scan;
mod write;

use std::fmt;

use grab_game::{Game, Invalid};

pub use self::write::result_of;
use crate::{Dots, DotsOptions, DotsSetup, DotsView, Move, Point, Side};

/// The size of the largest file that is read.
pub const MAX_BYTES: usize = 1 << 20;
/// The most nodes in one line of play, and the deepest nesting of variations. The largest board has 2,704 points.
pub const MAX_DEPTH: usize = 3_000;

/// The letters that stand for 0, 1, 2 and so on in a point.
const COORDINATES: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const DOTS_GAME_TYPE: i64 = 40;

/// The main line of an SGF file, as a game that [`Dots`] can play through.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SgfGame {
    /// The rules and the size. They are Classic unless the file says Mania.
    pub options: DotsOptions,
    /// The starting dots, and the order of turns where the file does not follow the rules' own.
    pub setup: DotsSetup,
    /// The moves, up to the first that was refused.
    pub moves: Vec<Move>,
    /// Who resigned or lost on time after the last move.
    pub resigned: Option<Side>,
    /// The players' names as plain text; empty where the file gives none.
    pub names: [String; 2],
    /// The file's own result, such as `B+17`, which its moves need not explain. Writing ignores it.
    pub result: Option<String>,
    /// Whether the game was played under Polish rules, where capturing is a choice, so that a replay may differ.
    pub polish: bool,
    /// The move at which reading stopped.
    pub refused: Option<Refused>,
}

impl SgfGame {
    /// A game with no move yet and nameless players.
    pub fn new(options: DotsOptions, setup: DotsSetup) -> Self {
        let names = Default::default();
        Self {
            options,
            setup,
            moves: Vec::new(),
            resigned: None,
            names,
            result: None,
            polish: false,
            refused: None,
        }
    }

    /// Whether some bytes start as an SGF file does, in whatever encoding.
    pub fn recognise(bytes: &[u8]) -> bool {
        const ENOUGH: usize = 4096;
        let text = decode::decode(&bytes[..bytes.len().min(ENOUGH)]);
        scan::start(text.trim_start()) == Some(0)
    }

    /// The position after all the moves.
    ///
    /// # Errors
    /// If the fields were changed to something that is not a legal game.
    pub fn replay(&self) -> Result<DotsView, Invalid> {
        self.replay_with(|_, _| {})
    }

    fn replay_with(&self, mut each: impl FnMut(Side, Move)) -> Result<DotsView, Invalid> {
        let mut game = Dots::from_setup(&self.options, &self.setup)?;
        for (index, chosen) in self.moves.iter().enumerate() {
            each(game.view().side(), *chosen);
            game.play(chosen).map_err(|illegal| {
                Invalid::new(format!("move {} is illegal: {illegal}", index + 1))
            })?;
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

fn colour(side: Side) -> char {
    ['B', 'W'][side.index()]
}

fn read_point(text: &str) -> Option<Point> {
    let number = |letter: &u8| {
        COORDINATES
            .iter()
            .position(|known| known == letter)
            .map(|index| index as u8)
    };
    match text.trim().as_bytes() {
        [x, y] => Some(Point::new(number(x)?, number(y)?)),
        _ => None,
    }
}

fn write_point(point: Point) -> String {
    [point.x, point.y]
        .into_iter()
        .filter_map(|n| COORDINATES.get(usize::from(n)))
        .map(|&c| char::from(c))
        .collect()
}

//! The game that a file holds.

use grab_game::{Game, Invalid};

use super::{Omission, Refused, syntax};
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
        syntax::start(syntax::rough_text(bytes).trim_start()) == Some(0)
    }

    /// The position after all the moves.
    ///
    /// # Errors
    /// If the fields were changed to something that is not a legal game.
    pub fn replay(&self) -> Result<DotsView, Invalid> {
        self.replay_with(|_, _, _| {})
    }

    /// Replays the game, calling `each` with the position before each move, the move, and the position after it.
    pub(super) fn replay_with(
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

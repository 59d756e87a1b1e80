//! What can be asked of a packed robot, whichever messages it speaks.

use grab_core::{GameView, Move};
use grab_match::{Fault, Thoughts};

use crate::encoding::{decode_move, encode_frame};

/// A robot in its sandbox. Frames and moves are encoded as they are for a library.
pub trait PackedInstance {
    /// Asks for a move.
    fn plan(&mut self, frame: &[u8], watched: bool) -> Result<&[u8], Fault>;

    /// Asks for a move of Grab while nobody looks.
    fn plan_flat(&mut self, view: &GameView) -> Result<Move, Fault> {
        decode_move(self.plan(&encode_frame(view), false)?)
    }

    /// Its notes and marks since this was last called.
    fn take_thoughts(&mut self) -> Thoughts;

    /// Tells it why its move was refused.
    fn refused(&mut self, reason: &str) -> Result<(), Fault>;

    /// Shows it the finished game.
    fn end(&mut self, frame: &[u8]) -> Result<(), Fault>;
}

//! What can be asked of a packed robot, whichever messages it speaks.

use grab_core::{GameView, Move};
use grab_match::{Fault, Thoughts};

use crate::plugin::encoding::{decode_move, encode_frame};

/// A robot in its sandbox. Frames and moves are encoded as they are for a library.
pub(crate) trait PackedInstance {
    fn plan(&mut self, frame: &[u8], watched: bool) -> Result<&[u8], Fault>;

    /// Asks for a move of Grab while nobody looks.
    fn plan_flat(&mut self, view: &GameView) -> Result<Move, Fault> {
        decode_move(self.plan(&encode_frame(view), false)?)
    }

    fn take_thoughts(&mut self) -> Thoughts;

    fn refused(&mut self, reason: &str) -> Result<(), Fault>;

    fn end(&mut self, frame: &[u8]) -> Result<(), Fault>;
}

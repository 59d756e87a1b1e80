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

mod game;
mod moves;
mod read;
mod syntax;
mod unread;
mod values;
mod write;

pub use self::game::{MAX_BYTES, SgfGame};
pub use self::unread::{Omission, Refused};
pub use self::values::result_of;

//! The rules of Dots (Kropki, Tochki): two players put dots on a grid and try to encircle each other's.
//!
//! [`Dots`] is a game as its referee holds it, [`DotsView`] is what the players see, and [`Board`] is the grid alone,
//! cheap to copy and to try dots on.
//!
//! ```
//! use dots_core::{DotsView, Move, Point, Rules, Side};
//!
//! let picture = ".XX..
//!                XO...
//!                .XX..";
//! let mut view = DotsView::from_picture(Rules::Mania, picture, Side::First)?;
//! view.play(Move::Place(Point::new(3, 1)))?;
//!
//! // The base holds one dot and one empty point, and earns its owner an extra dot.
//! assert_eq!(view.board().captures(Side::First), 1);
//! assert_eq!(view.board().area(Side::First), 2);
//! assert!(view.is_extra_dot());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The `sgf` feature adds the module `sgf`, which reads and writes the game files of other programs.

#![forbid(unsafe_code)]

mod board;
mod game;
mod moves;
mod options;
mod playout;
mod point;
mod setup;
#[cfg(feature = "sgf")]
pub mod sgf;
mod tactics;
mod transcript;
mod view;
mod wire;

pub use board::{Base, Board};
pub use game::Dots;
pub use moves::{Effect, IllegalMove, Move, Played};
pub use options::{DotsOptions, Opening, Rules, Scoring};
pub use playout::Playout;
pub use point::{Point, Side};
pub use setup::DotsSetup;
pub use tactics::Tactics;
pub use transcript::{Property, TranscribedMove, Transcript, Verdict};
pub use view::{DotsView, Finish};
pub use wire::{DotsFixed, DotsFrame};

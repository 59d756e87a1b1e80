//! The rules of Grab, a game of conquest on a map that wraps round.
//!
//! Make a map from a seed, and play a move as a human does, by clicking on a country:
//!
//! ```
//! use grab_core::{Control, Game, Grab, GrabOptions};
//!
//! let mut game = Grab::new(&GrabOptions::default(), &[Control::Human, Control::Robot], 7)?;
//! let target = game.view().my_targets().next().expect("the rival is next door");
//! game.play(&game.view().click(target)?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An illegal move changes nothing, and says which country broke which rule:
//!
//! ```
//! use grab_core::{CountryId, Game, Grab, Move};
//!
//! let refusal = Grab::example(7).play(&Move::attack(CountryId(500), [CountryId(3)])).unwrap_err();
//! assert_eq!(refusal.to_string(), "there is no country 500 on this map");
//! ```
//!
//! Let four Basic Robots play to the end, and read the outcome:
//!
//! ```
//! use grab_core::{BasicPolicy, Game, Grab, View};
//!
//! let mut game = Grab::example(7);
//! let mut robots = [BasicPolicy::default(); 4];
//! while let Some(seat) = game.view().turn() {
//!     game.play(&robots[seat.index()].plan(game.view()))?;
//! }
//! let winner = game.view().outcome().and_then(|outcome| outcome.winner());
//! assert_eq!(winner, Some(game.view().ranking()[0].player));
//! # Ok::<(), grab_core::IllegalMove>(())
//! ```
//!
//! [`GameView`] is what a robot sees, [`Sandbox`] is where it looks ahead, and [`Scenario`] builds positions to test
//! it on. [`Setup::outlines`] gives the shapes to draw.
//!
//! The cargo feature `oracle` adds a slow, plain second engine, which tests and benchmarks compare this one with.

#![forbid(unsafe_code)]

mod basic;
mod board;
mod combat;
mod convoy;
mod country;
mod flat;
mod float;
mod game;
mod generate;
mod growth;
mod history;
mod limits;
mod listed_set;
mod map;
mod moves;
mod neighbours;
mod options;
#[cfg(feature = "oracle")]
#[doc(hidden)]
pub mod oracle;
mod outline;
mod position;
mod sandbox;
mod scenario;
mod setup;
mod shortlist;
mod sources;
mod standing;
mod threat;
mod view;
mod weights;
mod wire;

pub use basic::BasicPolicy;
pub use country::CountryId;
#[doc(hidden)]
pub use flat::Flat;
pub use game::Grab;
pub use grab_game::{
    Control, Ending, Game, Invalid, MAX_PLAYERS, Options, Outcome, PlayerId, Rng, Seed, View,
};
pub use history::{MoveResult, PlayedMove};
pub use map::Map;
pub use moves::{IllegalMove, Move};
pub use options::{Distribution, GrabOptions, Rules};
pub use outline::{Border, Outline, Outlines};
pub use sandbox::Sandbox;
pub use scenario::Scenario;
pub use setup::Setup;
pub use sources::Sources;
pub use standing::Standing;
pub use view::GameView;
pub use wire::{Fixed, Frame};

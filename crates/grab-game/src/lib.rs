//! What Grab, Dots and Archipelago share.
//!
//! A game implements [`Game`] and shows itself through a [`View`]. Matches, records, robots, tournaments and network
//! play are written once against those two traits.
//!
//! ```
//! use grab_game::{Rng, Seed};
//!
//! // A seed means the same numbers on every platform and in every release.
//! let mut rng = Rng::new(Seed::from(7));
//! let die = rng.between(1, 6);
//! assert_eq!(die, Rng::new(Seed::from(7)).between(1, 6));
//! ```

#![forbid(unsafe_code)]

mod chance;
mod data;
mod game;
mod invalid;
mod options;
mod outcome;
mod player;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod typed;

pub use chance::{Rng, Seed};
pub use data::Data;
pub use game::{Game, Spot, View};
pub use invalid::Invalid;
pub use options::{Field, Kind, Options, Preset};
pub use outcome::{Ending, Outcome};
pub use player::{Control, MAX_PLAYERS, PlayerId};

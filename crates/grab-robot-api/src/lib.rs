//! Write a robot for Grab, Dots or Archipelago.
//!
//! This, in a crate with `crate-type = ["cdylib"]`, is a whole robot:
//!
//! ```
//! use grab_robot_api::prelude::*;
//!
//! #[robot(name = "Turtle", description = "Never moves")]
//! #[derive(Default)]
//! struct Turtle;
//!
//! impl Robot for Turtle {
//!     fn plan_move(&mut self, view: &GameView) -> Move {
//!         Move::Pass
//!     }
//! }
//! ```
//!
//! `grab-cli new NAME` makes such a crate. Read [`Robot`], [`#[robot]`](macro@robot) and
//! [`GameView`](prelude::GameView) next; then [`note!`] and [`mark!`] to see it think, and [`testing`]. The other games
//! are in [`dots`] and [`archipelago`].
//!
//! As a library, a robot is native code and runs with the user's rights. Its own process guards the game against its
//! accidents, not against malice. `grab-cli pack` makes a second form from the same source, which runs in a sandbox and is
//! safe to share.

mod export;
mod folders;
mod games;
mod packed;
mod panics;
mod parameter;
mod robot;
pub mod testing;
mod think;

pub use folders::{data_dir, state_dir};
pub use games::*;
pub use grab_core::Grab;
pub use grab_game::{Ending, Game, Invalid, Options, Outcome, PlayerId, Rng, Seed, Spot, View};
pub use grab_match::{Colour, Start};
/// Makes a struct a robot that Grab finds in the compiled library. One library may hold several.
///
/// The struct needs `Default`, which makes a fresh robot for each game, and [`Robot`]. Every argument is optional:
///
/// | Argument | Meaning | If left out |
/// |---|---|---|
/// | `name = "Turtle"` | its name in Options and on command lines | the struct's name, in words |
/// | `description = ".."` | a sentence for Options | the first paragraph of its doc comment |
/// | `default = true` | new seats are given this robot | `false` |
/// | `game = Dots` | the game that it plays | `Grab` |
///
/// A field marked `#[param]` can be set without a rebuild, as in `--robots dasher:depth=3`. It may be a number, a `bool`
/// or a `String`; its doc comment is its help.
///
/// ```
/// use grab_robot_api::prelude::*;
///
/// #[robot]
/// struct Dasher {
///     /// How many rounds it looks ahead.
///     #[param(min = 1, max = 9)]
///     depth: u32,
/// }
///
/// impl Default for Dasher {
///     fn default() -> Self {
///         Self { depth: 2 }
///     }
/// }
/// # impl Robot for Dasher { fn plan_move(&mut self, _: &GameView) -> Move { Move::Pass } }
/// ```
pub use grab_robot_macros::robot;
pub use robot::{Declared, Robot};
pub use think::is_watched;

/// For the macros and the host. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use inventory::submit;

    pub use crate::export::Registration;
    #[cfg(not(target_family = "wasm"))]
    pub use crate::export::library::{Exported, grab_robot_choices_v1, grab_robot_edition_v1};
    pub use crate::packed::{Answer, FlatLists, Mark, Request, StartRequest, Status, write_flat};
    pub use crate::parameter::{ParameterField, Value};
    pub use crate::robot::configured;
    pub use crate::think::{mark, note};

    /// Gives a missing `impl Robot` one clear error.
    #[inline]
    pub fn as_robot<G: crate::Game, R: crate::Robot<G> + 'static>(
        robot: &mut R,
    ) -> &mut dyn crate::Robot<G> {
        robot
    }
}

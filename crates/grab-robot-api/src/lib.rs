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
//! A robot is native code and runs with the user's rights. Its own process guards the game against its accidents, not
//! against malice.

mod export;
mod folders;
mod knob;
mod panics;
mod robot;
pub mod testing;
mod think;

pub use folders::{data_dir, state_dir};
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

/// What the preludes of all games have.
mod shared {
    pub use crate::{
        Colour, Ending, Game, Options, Outcome, PlayerId, Rng, Robot, Seed, Start, View, data_dir,
        is_watched, mark, note, robot, state_dir,
    };
}

/// All that a robot for Grab needs.
pub mod prelude {
    pub use grab_core::{
        BasicPolicy, Control, CountryId, Distribution, GameView, Grab, GrabOptions, IllegalMove,
        Map, Move, MoveResult, PlayedMove, Rules, Sandbox, Scenario, Sources, Standing,
    };

    pub use crate::shared::*;
}

/// Robots for Dots.
///
/// ```
/// use grab_robot_api::dots::prelude::*;
///
/// #[robot(game = Dots)]
/// #[derive(Default)]
/// struct Scatter;
///
/// impl Robot<Dots> for Scatter {
///     fn plan_move(&mut self, view: &DotsView) -> Move {
///         Dots::random_move(view, &mut Rng::new(u64::from(view.round())))
///     }
/// }
/// ```
pub mod dots {
    /// All that a robot for Dots needs.
    pub mod prelude {
        pub use dots_core::{
            Base, Board, Dots, DotsOptions, DotsView, Effect, Finish, IllegalMove, Move, Opening,
            Played, Playout, Point, Rules, Scoring, Side, Tactics,
        };

        pub use crate::shared::*;
    }
}

/// Robots for Archipelago.
///
/// ```
/// use grab_robot_api::archipelago::prelude::*;
///
/// #[robot(game = Archipelago)]
/// #[derive(Default)]
/// struct Landlubber;
///
/// impl Robot<Archipelago> for Landlubber {
///     fn plan_move(&mut self, _view: &ArchipelagoView) -> Action {
///         Action::EndTurn
///     }
/// }
/// ```
pub mod archipelago {
    /// All that a robot for Archipelago needs.
    pub mod prelude {
        pub use archipelago_core::{
            Action, Archipelago, ArchipelagoOptions, ArchipelagoView, Cargo, Cause, Chart,
            Condition, Contract, Danger, Deck, Direction, ELIMINATION_ROUNDS, Event, Good,
            IllegalAction, LAST_ROUND, Paths, Pirate, Port, ROUNDS_PER_MOON, Resource, STORE_LIMIT,
            Scenario, Ship, ShipKind, Side, Stage, Team, Terrain, Tile, TileMap, TileSet,
        };

        pub use crate::shared::*;
    }
}

/// For the macros and the host. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use inventory::submit;

    pub use crate::export::{Registration, entry};
    pub use crate::knob::{Knob, Value};
    pub use crate::think::{mark, note};

    /// Gives a missing `impl Robot` one clear error.
    #[inline]
    pub fn as_robot<G: crate::Game, R: crate::Robot<G> + 'static>(
        robot: &mut R,
    ) -> &mut dyn crate::Robot<G> {
        robot
    }
}

//! All that the SDK has for each game: its prelude, and the function that a library exports for it.
//!
//! The function's name is the game's `NAME`, followed by `_robots_v1`.

/// Exports a game's function from a library. The library is searched for it by name, so that name is checked here.
/// A packed robot has one function for all games.
macro_rules! export_game {
    ($game:ty, $function:ident, $table:ident, $functions:expr) => {
        #[cfg(not(target_family = "wasm"))]
        const _: () = {
            use std::sync::LazyLock;

            use grab_robot_abi::{Entry, Export, $table};

            use crate::export::library::{self, Exported};

            #[allow(unsafe_code, reason = "the host finds this function by its name")]
            // SAFETY: the name belongs to the ABI, and nothing else defines it.
            #[unsafe(no_mangle)]
            extern "C" fn $function() -> Export {
                static FUNCTIONS: LazyLock<$table> = LazyLock::new($functions);
                library::export(&*FUNCTIONS)
            }

            impl Exported for $game {
                const ENTRY_POINT: Entry = $function;
            }

            let game = <$game as grab_game::Game>::NAME;
            let (start, end) = stringify!($function).split_at(game.len());
            let is_right =
                start.eq_ignore_ascii_case(game) && end.eq_ignore_ascii_case("_robots_v1");
            assert!(is_right, "the function must be called NAME_robots_v1");
        };
    };
}

/// What the preludes of all games have.
mod common {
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

    pub use crate::games::common::*;
}

export_game!(
    grab_core::Grab,
    grab_robots_v1,
    GrabTable,
    library::grab_functions
);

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

        pub use crate::games::common::*;
    }
}

export_game!(
    dots_core::Dots,
    dots_robots_v1,
    Table,
    library::functions::<dots_core::Dots>
);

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
            ChartKind, Condition, Contract, Danger, Deck, Direction, ELIMINATION_ROUNDS, Event,
            Good, IllegalAction, LAST_ROUND, Market, Paths, Pirate, Port, ROUNDS_PER_MOON,
            Resource, STORE_LIMIT, Scenario, Ship, ShipKind, Side, Stage, TaxShip, Team, Terrain,
            Tile, TileMap, TileSet,
        };

        pub use crate::games::common::*;
    }
}

export_game!(
    archipelago_core::Archipelago,
    archipelago_robots_v1,
    Table,
    library::functions::<archipelago_core::Archipelago>
);

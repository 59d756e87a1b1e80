//! The library's side of the boundary: the registry of its robots, and the functions that the host calls.

#![allow(unsafe_code, reason = "this is the boundary with the host")]

mod calls;
mod shared_view;

use std::any::TypeId;

use abi_stable::StableAbi;
use abi_stable::std_types::{RStr, RString, RVec};

use grab_core::Grab;
use grab_game::{Game, Options};
use grab_match::Parameter;
use grab_robot_abi::{Entry, Export, GrabTable, RobotEntry, Table};

use crate::panics::guard;
use crate::robot::{self, Declared};

/// A game whose robots a library exports. The host requires this of every game that it plays.
#[diagnostic::on_unimplemented(
    message = "the SDK exports no robots for `{Self}`",
    note = "add its prelude and its exported function to `grab-robot-api/src/games.rs`"
)]
pub trait Exported: Game {
    /// The exported function. The host calls it directly for the robots that are built into its own program.
    const ENTRY_POINT: Entry;
}

/// What `#[robot]` submits.
pub struct Registration {
    game: TypeId,
    game_name: &'static str,
    /// The newest edition of its game's rules that this SDK has.
    edition: u32,
    entry: RobotEntry,
    parameters: fn() -> Vec<Parameter>,
}

inventory::collect!(Registration);

impl Registration {
    /// The registration of one robot.
    pub const fn of<R: Declared>() -> Self {
        let entry = RobotEntry {
            name: RStr::from_str(R::NAME),
            description: RStr::from_str(R::DESCRIPTION),
            is_default: R::DEFAULT,
            parameters: calls::parameters::<R>,
            create: calls::create::<R>,
        };
        Self {
            game: TypeId::of::<R::Game>(),
            game_name: R::Game::NAME,
            edition: <R::Game as Game>::Options::EDITION,
            entry,
            parameters: robot::parameters::<R>,
        }
    }
}

/// A game's robots in this library, with the functions that run them.
pub(crate) fn functions<G: Game>() -> Table {
    let of_game = inventory::iter::<Registration>().filter(|robot| robot.game == TypeId::of::<G>());
    let robots = of_game.map(|robot| robot.entry).collect::<Vec<_>>().leak();
    // The order of registration varies from build to build.
    robots.sort_by_key(|robot| robot.name.as_str());
    Table {
        robots: (&*robots).into(),
        plan: calls::plan::<G>,
        refused: calls::refused::<G>,
        end: calls::end::<G>,
        drop: calls::release::<G>,
    }
}

/// Grab has one more function, which asks for a move without encoding anything.
pub(crate) fn grab_functions() -> GrabTable {
    GrabTable {
        common: functions::<Grab>(),
        plan: calls::plan_flat,
    }
}

/// The functions with their layout, which the host checks before it calls any.
pub(crate) fn export<T: StableAbi>(functions: &'static T) -> Export {
    Export {
        layout: T::LAYOUT,
        table: std::ptr::from_ref(functions).cast(),
    }
}

// SAFETY: the name belongs to the ABI, and nothing else defines it.
#[unsafe(no_mangle)]
extern "C" fn grab_robot_folders_v1(data: RStr<'_>, state: RStr<'_>) {
    crate::folders::set(data.as_str(), state.as_str());
}

/// The edition of a game's rules that this library's robots know. The host calls it directly for its built-in robots.
// SAFETY: the name belongs to the ABI, and nothing else defines it.
#[unsafe(no_mangle)]
pub extern "C" fn grab_robot_edition_v1(game: RStr<'_>) -> u32 {
    inventory::iter::<Registration>()
        .find(|robot| robot.game_name == game.as_str())
        .map_or(1, |robot| robot.edition)
}

/// Lists the only texts that a robot's parameter takes. The host calls it directly for its built-in robots.
// SAFETY: the name belongs to the ABI, and nothing else defines it.
#[unsafe(no_mangle)]
pub extern "C" fn grab_robot_choices_v1(
    game: RStr<'_>,
    robot: RStr<'_>,
    parameter: RStr<'_>,
    list: &mut RVec<RString>,
) {
    let is_meant = |it: &&Registration| it.game_name == game.as_str() && it.entry.name == robot;
    // A robot that panics here shows its panic when it is seated.
    if let Some(robot) = inventory::iter::<Registration>().find(is_meant)
        && let Ok(declared) = guard(robot.parameters)
        && let Some(found) = declared
            .into_iter()
            .find(|it| it.name == parameter.as_str())
    {
        list.extend(found.choices.into_iter().map(RString::from));
    }
}

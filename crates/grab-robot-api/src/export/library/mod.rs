//! The functions that a native library exports.

#![allow(unsafe_code, reason = "this is the boundary with the host")]

mod calls;
pub(super) mod entry;

use abi_stable::StableAbi;
use abi_stable::std_types::{RStr, RString, RVec};
use grab_core::Grab;
use grab_game::Game;
use grab_robot_abi::{Entry, Export, GrabTable, Table};

use super::registration::Registration;
use crate::panics::guard;

/// A game whose robots a library exports. The host requires this of every game that it plays.
#[diagnostic::on_unimplemented(
    message = "the SDK exports no robots for `{Self}`",
    note = "add its prelude and its `export_game!` line to `grab-robot-api/src/games.rs`"
)]
pub trait Exported: Game {
    /// The exported function. The host calls it directly for the robots that are built into its own program.
    const ENTRY_POINT: Entry;
}

/// A game's robots in this library, with the functions that run them.
pub(crate) fn functions<G: Game>() -> Table {
    let entries = Registration::all_for(G::NAME).map(|robot| robot.entry.exported);
    let robots = entries.collect::<Vec<_>>().leak();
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
    Registration::all_for(&game)
        .next()
        .map_or(1, |robot| robot.entry.edition)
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
    // A robot that panics here shows its panic when it is seated.
    if let Some(robot) = Registration::all_for(&game).find(|it| it.name == robot.as_str())
        && let Ok(declared) = guard(robot.entry.parameters)
        && let Some(found) = declared
            .into_iter()
            .find(|it| it.name == parameter.as_str())
    {
        list.extend(found.choices.into_iter().map(RString::from));
    }
}

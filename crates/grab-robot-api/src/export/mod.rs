//! The library's side of the boundary: the registry of its robots, and the symbols that it exports.

#![allow(unsafe_code, reason = "this is the boundary with the host")]

mod calls;
mod shared;

use std::sync::LazyLock;

use abi_stable::StableAbi;
use abi_stable::std_types::RStr;
use archipelago_core::Archipelago;
use dots_core::Dots;
use grab_core::Grab;
use grab_game::Game;
use grab_robot_abi::{Entry, Export, GrabTable, RobotEntry, Table};

use crate::Declared;

/// What `#[robot]` submits.
pub struct Registration {
    game: std::any::TypeId,
    entry: RobotEntry,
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
            game: std::any::TypeId::of::<R::Game>(),
            entry,
        }
    }
}

fn table<G: Game>() -> Table {
    let of_game =
        inventory::iter::<Registration>().filter(|robot| robot.game == std::any::TypeId::of::<G>());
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

fn export<T: StableAbi>(table: &'static T) -> Export {
    Export {
        layout: T::LAYOUT,
        table: std::ptr::from_ref(table).cast(),
    }
}

// SAFETY: these names belong to the ABI, and nothing else defines them.
#[unsafe(no_mangle)]
extern "C" fn grab_robots_v1() -> Export {
    static TABLE: LazyLock<GrabTable> = LazyLock::new(|| GrabTable {
        common: table::<Grab>(),
        plan: calls::plan_flat,
    });
    export(&*TABLE)
}

// SAFETY: as above.
#[unsafe(no_mangle)]
extern "C" fn dots_robots_v1() -> Export {
    static TABLE: LazyLock<Table> = LazyLock::new(table::<Dots>);
    export(&*TABLE)
}

// SAFETY: as above.
#[unsafe(no_mangle)]
extern "C" fn archipelago_robots_v1() -> Export {
    static TABLE: LazyLock<Table> = LazyLock::new(table::<Archipelago>);
    export(&*TABLE)
}

// SAFETY: as above.
#[unsafe(no_mangle)]
extern "C" fn grab_robot_folders_v1(data: RStr<'_>, state: RStr<'_>) {
    crate::folders::set(data.as_str(), state.as_str());
}

/// A game's entry point in this program, through which a host reaches its built-in robots.
pub fn entry(game: &str) -> Option<Entry> {
    match game {
        Grab::NAME => Some(grab_robots_v1),
        Dots::NAME => Some(dots_robots_v1),
        Archipelago::NAME => Some(archipelago_robots_v1),
        _ => None,
    }
}

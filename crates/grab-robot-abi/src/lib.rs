//! The frozen wire types between Grab and a robot library. Robot authors use `grab-robot-api` instead.
//!
//! Nothing here may ever change: `abi_stable` compares these types' names, fields and crate with those compiled into
//! each library, and refuses even an appended field. New games, optional methods and richer views come as new types
//! behind new symbols, and this crate keeps its name and its major version.
//!
//! A library exports one [`Entry`] for each game. Positions and moves cross as postcard bytes of the game's `Fixed`,
//! `Frame` and `Move`; Grab also has a path of flat slices, on which nothing is serialised.

use std::ffi::c_void;

use abi_stable::StableAbi;
use abi_stable::std_types::{ROption, RSlice, RStr, RString, RVec};
use abi_stable::type_layout::TypeLayout;

/// The version in the symbols' names.
pub const VERSION: u32 = 1;

/// The name of a game's entry point: `grab_robots_v1`.
pub fn symbol(game: &str, version: u32) -> String {
    format!("{game}_robots_v{version}")
}

/// The type of each exported symbol.
pub type Entry = extern "C" fn() -> Export;

/// The name of the symbol that tells a library its folders. A library need not have it.
pub const SET_FOLDERS_SYMBOL: &str = "grab_robot_folders_v1";

/// The type of that symbol. It takes the data folder and the state folder, once, before any robot is created.
pub type SetFolders = extern "C" fn(RStr<'_>, RStr<'_>);

/// The name of the symbol that says which edition of a game's rules a library knows. One without it knows the first.
pub const EDITION_SYMBOL: &str = "grab_robot_edition_v1";

/// The type of that symbol. It takes the game's name.
pub type Edition = extern "C" fn(RStr<'_>) -> u32;

/// The name of the symbol that lists the only texts that a parameter takes. Without it, each takes any text.
pub const CHOICES_SYMBOL: &str = "grab_robot_choices_v1";

/// The type of that symbol. It takes the names of the game, the robot and the parameter, and adds to the list.
pub type Choices = extern "C" fn(RStr<'_>, RStr<'_>, RStr<'_>, &mut RVec<RString>);

/// What an [`Entry`] returns. The layout must be checked before the table is touched.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Export {
    /// The layout of the table.
    pub layout: &'static TypeLayout,
    /// A [`GrabTable`] for Grab and a [`Table`] for the other games. It lives as long as the library.
    pub table: *const c_void,
}

/// A library's robots for one game.
///
/// Each call must be given an [`Instance`] that one of these `robots` created and that has not been dropped, on the
/// thread that created it.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Table {
    /// The robots, by name.
    pub robots: RSlice<'static, RobotEntry>,
    /// Takes a frame and leaves the move in [`Reply::bytes`]; with the flag set, notes and marks too.
    pub plan: unsafe extern "C" fn(Instance, RSlice<'_, u8>, bool, &mut Reply) -> Status,
    /// Says why the last move was refused.
    pub refused: unsafe extern "C" fn(Instance, RStr<'_>, &mut Reply) -> Status,
    /// Takes the last frame of a finished game.
    pub end: unsafe extern "C" fn(Instance, RSlice<'_, u8>, &mut Reply) -> Status,
    /// Drops the instance.
    pub drop: unsafe extern "C" fn(Instance, &mut Reply) -> Status,
}

/// One robot of a library.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct RobotEntry {
    /// Its name.
    pub name: RStr<'static>,
    /// What it does.
    pub description: RStr<'static>,
    /// Whether it is offered for default seats.
    pub is_default: bool,
    /// Lists its parameters.
    pub parameters: extern "C" fn(&mut RVec<Parameter>, &mut Reply) -> Status,
    /// Makes a robot for one seat of one game. The instance is set only on success.
    pub create: extern "C" fn(&Start<'_>, &mut Instance, &mut Reply) -> Status,
}

/// A robot in a game. Only its library knows what the pointer points to.
#[repr(transparent)]
#[derive(Clone, Copy, StableAbi)]
pub struct Instance(pub *mut ());

/// How a call went.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, StableAbi)]
pub struct Status(pub u8);

impl Status {
    /// It worked.
    pub const OK: Status = Status(0);
    /// The robot panicked; [`Reply::error`] says where and why.
    pub const PANICKED: Status = Status(1);
    /// The library could not use what it was given; [`Reply::error`] says why.
    pub const REJECTED: Status = Status(2);
}

/// Buffers that the host lends for a call's results. It empties them between calls.
#[repr(C)]
#[derive(Default, StableAbi)]
pub struct Reply {
    /// The move.
    pub bytes: RVec<u8>,
    /// The cause of a status other than [`Status::OK`].
    pub error: RString,
    /// The robot's notes.
    pub notes: RVec<RString>,
    /// The robot's marks.
    pub marks: RVec<Mark>,
}

/// A label on the board.
#[repr(C)]
#[derive(StableAbi)]
pub struct Mark {
    /// Where.
    pub at: [u16; 2],
    /// Red, green and blue.
    pub colour: [u8; 3],
    /// A few characters.
    pub text: RString,
}

/// A setting that a robot declares.
#[repr(C)]
#[derive(StableAbi)]
pub struct Parameter {
    /// Its name.
    pub name: RString,
    /// What it does.
    pub help: RString,
    /// One of the constants below. An unknown kind is text.
    pub kind: u8,
    /// Its value when none is given.
    pub default: RString,
    /// The lowest number allowed.
    pub min: ROption<f64>,
    /// The highest number allowed.
    pub max: ROption<f64>,
}

impl Parameter {
    /// Any text.
    pub const TEXT: u8 = 0;
    /// A whole number.
    pub const WHOLE: u8 = 1;
    /// Any finite number.
    pub const NUMBER: u8 = 2;
    /// `true` or `false`.
    pub const SWITCH: u8 = 3;
}

/// A value for a [`Parameter`].
#[repr(C)]
#[derive(StableAbi)]
pub struct Setting<'a> {
    /// The parameter's name.
    pub name: RStr<'a>,
    /// Its value.
    pub value: RStr<'a>,
}

/// All that a robot is sent once.
#[repr(C)]
#[derive(StableAbi)]
pub struct Start<'a> {
    /// Its seat.
    pub seat: u8,
    /// Its seed.
    pub seed: [u8; 32],
    /// The time it may take for a move, in milliseconds; 0 for no limit.
    pub move_time_ms: u64,
    /// The parameters that were set.
    pub settings: RSlice<'a, Setting<'a>>,
    /// What never changes in this game.
    pub fixed: RSlice<'a, u8>,
    /// The present position.
    pub frame: RSlice<'a, u8>,
}

/// A library's robots for Grab.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct GrabTable {
    /// What every game has.
    pub common: Table,
    /// [`Table::plan`] on flat slices, for when nobody looks. The move is set only on success.
    pub plan: unsafe extern "C" fn(Instance, &GrabFrame<'_>, &mut GrabMove, &mut Reply) -> Status,
}

/// The type of [`GrabTable::plan`].
pub type GrabPlan =
    unsafe extern "C" fn(Instance, &GrabFrame<'_>, &mut GrabMove, &mut Reply) -> Status;

/// All that moves change in a running game of Grab. A set of seats has bit `n` for seat `n`.
#[repr(C)]
#[derive(StableAbi)]
pub struct GrabFrame<'a> {
    /// Each country's owner; 255 for a mountain.
    pub owners: RSlice<'a, u8>,
    /// Each country's armies.
    pub armies: RSlice<'a, f64>,
    /// How many neighbours with another owner each country has.
    pub enemy_counts: RSlice<'a, u8>,
    /// The countries that have such neighbours. Country `n` is bit `n % 64` of number `n / 64`.
    pub border: RSlice<'a, u64>,
    /// Each seat's countries, as one such set after the other.
    pub held: RSlice<'a, u64>,
    /// Each seat's total size.
    pub sizes: RSlice<'a, u64>,
    /// Twenty numbers for each seat's latest move: a code (0 none yet, 1 passed, 2 gathered, 3 conquered, 4 repelled),
    /// the target, the defender, the number of sources, and sixteen slots for the sources.
    pub last_moves: RSlice<'a, u16>,
    /// For each seat's latest move, the armies gathered or the defender's losses.
    pub last_amounts: RSlice<'a, f64>,
    /// For each seat, the number of the move, from 1, during which it left the game; 0 while it is in.
    pub out_at: RSlice<'a, u32>,
    /// The round being played, from 1.
    pub round: u32,
    /// The last round in which a country changed owner or a human was playing; 0 if none.
    pub last_lively_round: u32,
    /// The last round in which a human was playing; 0 if none.
    pub last_human_round: u32,
    /// The set of seats that humans play.
    pub humans: u16,
    /// The set of seats that have resigned.
    pub resigned: u16,
    /// The seat on turn.
    pub turn: u8,
}

/// A move of Grab.
#[repr(C)]
#[derive(Clone, Copy, Default, StableAbi)]
pub struct GrabMove {
    /// 0 to pass, 1 to gather, 2 to attack.
    pub kind: u8,
    /// How many of the sources count.
    pub source_count: u8,
    /// The target.
    pub target: u16,
    /// The sources. A country has at most 15 neighbours, so a longer list is cut to 16 and is still illegal.
    pub sources: [u16; 16],
}

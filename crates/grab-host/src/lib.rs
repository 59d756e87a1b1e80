//! Finds and runs robots, seats them at matches, and keeps files. The client, the command line, the arena and network
//! play are all built on it.
//!
//! This crate serves `grab` and `grab-cli`, and may change in any release. Robots build on `grab-robot-api`.
//!
//! A robot library is never loaded into the calling process. The same executable is started again for each robot, so
//! `main` must begin with [`run_if_child`].
//!
//! ```no_run
//! use grab_core::{Grab, GrabOptions};
//! use grab_host::{Catalog, Entrant, Folders, Runner};
//! use grab_match::Match;
//! use grab_play::GameKind;
//!
//! grab_host::run_if_child();
//! let runner = Runner::new()?;
//! let catalog = Catalog::scan(&Folders::standard(&[])?, &runner);
//! let robots = catalog.entrants(GameKind::Grab, &["basic", "simple"])?;
//! let game = Match::<Grab>::new(GrabOptions::default(), robots.iter().map(Entrant::seat).collect(), 7.into())?;
//! let mut table = grab_host::set_table(game, robots.into_iter().map(Some).collect(), &runner, || {});
//! while table.robot_on_turn() {
//!     table.step(std::time::Duration::from_secs(1))?;
//! }
//! # Ok::<(), grab_play::platform::PlatformError>(())
//! ```

pub mod args;
mod build;
mod catalog;
pub mod desktop;
mod error;
pub mod files;
pub mod frame;
mod home;
pub mod install;
mod os;
mod pack;
mod plugin;
mod process;
mod seed;

pub use build::{BuildFile, Stamp};
pub use catalog::{
    Catalog, CatalogWatcher, Entrant, Folders, Manifest, Origin, PACKED_EXTENSION, Refused,
    RobotInfo, Submission, is_packed, rejoin_paths, split_choice,
};
pub use error::{Error, Result};
pub use grab_protocol::packed::Credits;
pub use home::Home;
pub use os::{FloatMode, ProcessState, StartError, own_cpu_time};
pub use pack::{PackedFile, pack};
pub use plugin::{InProcess, SameBoard, Staged};
pub use process::{
    KeptProcesses, Limits, Pipes, ProcessGroup, ProcessRobot, Runner, Trouble, TroubleSlot,
    check_machine, launch, run_if_child, set_table, take_stdio,
};
#[doc(hidden)]
pub use process::{play_answers, play_packed_answer, read_packed_file};
pub use seed::fresh_seed;

/// The product's version with those of its formats, for `--version`.
pub fn version() -> String {
    format!(
        "{} (robot ABI {}, robot protocol {}, record format {})",
        env!("CARGO_PKG_VERSION"),
        grab_robot_abi::VERSION,
        grab_protocol::json::VERSION,
        grab_match::RECORD_VERSION
    )
}

//! All that differs between operating systems. `unix` and `windows` have the same items.

#![allow(unsafe_code, reason = "this is the boundary with the operating system")]

mod process_state;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io;

#[cfg(unix)]
use self::unix as system;
#[cfg(windows)]
use self::windows as system;

pub use self::process_state::{FloatMode, ProcessState};
#[cfg(windows)]
pub(crate) use system::exit_if_load_crashed;
pub use system::own_cpu_time;
pub(crate) use system::{
    Processes, describe_exit, forbids_code, link_file, own_executable, raise_file_limit,
    run_if_warden, sync_folder, take_stdio, was_killed,
};

/// Why a command did not start.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    /// Its program is missing, or is nothing that can be run.
    #[error(transparent)]
    Program(io::Error),
    /// The machine is short of something, such as processes or open files.
    #[error(transparent)]
    Machine(#[from] io::Error),
}

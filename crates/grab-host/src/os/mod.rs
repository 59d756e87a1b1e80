//! All that differs between operating systems. `unix` and `windows` have the same items.

#![allow(unsafe_code, reason = "this is the boundary with the operating system")]

mod error;
mod process_state;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
use self::unix as system;
#[cfg(windows)]
use self::windows as system;

pub use self::error::StartError;
pub(crate) use self::error::SystemError;
pub use self::process_state::{FloatMode, ProcessState};
#[cfg(windows)]
pub(crate) use system::exit_if_load_crashed;
pub use system::own_cpu_time;
pub(crate) use system::{
    Processes, describe_exit, forbids_code, link_file, own_executable, raise_file_limit,
    run_if_warden, sync_folder, take_stdio, was_killed, write_without_waiting,
};

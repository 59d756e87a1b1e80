//! All that differs between operating systems. Each module has the same items.

#![allow(unsafe_code, reason = "this is the boundary with the operating system")]

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
use self::unix as system;
#[cfg(windows)]
use self::windows as system;

pub(crate) use system::{
    Family, describe_exit, is_runnable, own_executable, sync_folder, take_stdio, usage,
};

/// The processor time that this process has used, without its children's.
pub fn own_cpu_time() -> std::time::Duration {
    usage(std::process::id()).cpu
}

//! Windows.

mod clock;
mod exit;
mod job;
mod process;
mod processes;
mod result;
mod thread;

use std::fs::File;
use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, IntoRawHandle};
use std::path::{Path, PathBuf};

use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::System::Console::{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle};
use windows_sys::Win32::System::Diagnostics::Debug::{
    GetErrorMode, SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};

pub use self::clock::own_cpu_time;
pub(crate) use self::exit::{describe_exit, exit_if_load_crashed, was_killed};
pub(crate) use self::processes::Processes;
use self::result::succeeded;

pub(crate) fn take_stdio() -> io::Result<(File, File)> {
    let input = io::stdin().as_raw_handle();
    let output = io::stdout().as_raw_handle();
    let errors = io::stderr().as_raw_handle();
    let nothing = File::open("NUL")?.into_raw_handle();
    // SAFETY: all handles are open. Once the standard ones lead elsewhere, nothing else owns the two pipes.
    unsafe {
        // A crash must end the process, not open a dialog.
        SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
        succeeded(SetStdHandle(STD_INPUT_HANDLE, nothing))?;
        succeeded(SetStdHandle(STD_OUTPUT_HANDLE, errors))?;
        SetHandleInformation(input, HANDLE_FLAG_INHERIT, 0);
        SetHandleInformation(output, HANDLE_FLAG_INHERIT, 0);
        Ok((File::from_raw_handle(input), File::from_raw_handle(output)))
    }
}

/// A pipe does not tell how much room it has, so nothing is written.
pub(crate) fn write_without_waiting(_pipe: &io::PipeWriter, _bytes: &[u8]) -> usize {
    0
}

/// There are no wardens: a job object ends a robot's processes when this program dies.
pub(crate) fn run_if_warden() {}

/// NTFS journals a rename by itself.
pub(crate) fn sync_folder(_folder: &Path) {}

/// Makes a symbolic link.
pub(crate) fn link_file(target: &Path, link: &Path) -> io::Result<()> {
    std::os::windows::fs::symlink_file(target, link)
}

/// No disk is mounted in a way that forbids code.
pub(crate) fn forbids_code(_folder: &Path) -> bool {
    false
}

pub(crate) fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

/// A process may have millions of open files as it is.
pub(crate) fn raise_file_limit() {}

/// What a process's code shares on Windows, beyond what it shares everywhere.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct SharedSettings {
    error_mode: u32,
    /// A thread that a robot leaves running would be charged to whichever robot moves.
    threads: usize,
}

impl SharedSettings {
    pub(super) fn now() -> Self {
        Self {
            // SAFETY: a plain system call.
            error_mode: unsafe { GetErrorMode() },
            threads: thread::count_own(),
        }
    }
}

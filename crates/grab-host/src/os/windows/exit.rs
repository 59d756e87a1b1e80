//! How a process ended. After a crash, its exit code is the status of the exception.

use std::io;
use std::process::ExitStatus;

use windows_sys::Win32::Foundation::{
    DBG_TERMINATE_PROCESS, NTSTATUS, STATUS_ACCESS_VIOLATION, STATUS_CONTROL_C_EXIT,
    STATUS_DLL_INIT_FAILED_LOGOFF, STATUS_DLL_NOT_FOUND, STATUS_ILLEGAL_INSTRUCTION,
    STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW,
};

use super::result::error_number;

/// The exit code of a process that this program kills. Windows gives the same when the user signs out.
pub(super) const KILLED: NTSTATUS = DBG_TERMINATE_PROCESS;

pub(crate) fn describe_exit(status: ExitStatus) -> String {
    match status.code().unwrap_or_default() {
        _ if was_killed(status) => "was killed".to_owned(),
        STATUS_ACCESS_VIOLATION => "crashed with a segmentation fault".to_owned(),
        STATUS_ILLEGAL_INSTRUCTION => "crashed with an illegal instruction".to_owned(),
        STATUS_STACK_OVERFLOW => "overflowed its stack".to_owned(),
        STATUS_STACK_BUFFER_OVERRUN => "aborted".to_owned(),
        STATUS_DLL_NOT_FOUND => "needs a DLL that was not found".to_owned(),
        code @ ..-0xffff => format!("crashed with status {code:#x}"),
        code => format!("exited with code {code}"),
    }
}

/// Whether a process ended as one does that a person or the system has stopped. Task Manager leaves the exit code 1,
/// which cannot be told from a failure.
pub(crate) fn was_killed(status: ExitStatus) -> bool {
    matches!(
        status.code(),
        Some(KILLED | STATUS_CONTROL_C_EXIT | STATUS_DLL_INIT_FAILED_LOGOFF)
    )
}

/// Windows catches a crash in a library's start-up code and only fails the load, which leaves the process in an unknown
/// state. If `error` is such a failure, this ends the process as the crash would have anywhere else.
pub(crate) fn exit_if_load_crashed(error: &io::Error) {
    for crash in [
        STATUS_ACCESS_VIOLATION,
        STATUS_ILLEGAL_INSTRUCTION,
        STATUS_STACK_OVERFLOW,
    ] {
        if error.raw_os_error() == Some(error_number(crash)) {
            std::process::exit(crash);
        }
    }
}

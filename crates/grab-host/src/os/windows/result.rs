//! Turns what Windows' calls return into Rust's results.

use std::io;
use std::os::windows::io::{HandleOrNull, OwnedHandle, RawHandle};

use windows_sys::Win32::Foundation::{NTSTATUS, RtlNtStatusToDosError};
use windows_sys::core::BOOL;

/// Takes the handle that a call returned, or the call's error if that is null.
///
/// # Safety
/// The handle must be null, or open and owned by nothing else.
pub(super) unsafe fn owned(handle: RawHandle) -> io::Result<OwnedHandle> {
    // SAFETY: as the caller promises.
    let handle = unsafe { HandleOrNull::from_raw_handle(handle) };
    handle.try_into().map_err(|_| io::Error::last_os_error())
}

/// The result of a call that returns 0 on failure.
pub(super) fn succeeded(result: BOOL) -> io::Result<()> {
    if result == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

/// The result of a call whose name starts with `Nt`.
pub(super) fn nt_succeeded(status: NTSTATUS) -> io::Result<()> {
    if status < 0 {
        return Err(io::Error::from_raw_os_error(error_number(status)));
    }
    Ok(())
}

/// The number under which Windows reports a status of its kernel as an error.
pub(super) fn error_number(status: NTSTATUS) -> i32 {
    // SAFETY: a plain library call.
    unsafe { RtlNtStatusToDosError(status) }.cast_signed()
}

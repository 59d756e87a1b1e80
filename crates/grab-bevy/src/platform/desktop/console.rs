//! The console of a program that Windows starts without one.

use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};

/// Lets `--help` and errors reach the terminal that started the program, if one did.
#[allow(unsafe_code, reason = "this is a call to the operating system")]
pub(super) fn attach() {
    // SAFETY: the call takes no pointer. It fails harmlessly if the parent has no console, and leaves output that was
    // redirected as it is.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

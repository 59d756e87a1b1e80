//! The `grab` program.

// Otherwise Windows opens a console beside the window.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    // A robot's process has its pipes, and needs no console.
    grab_host::run_if_child();
    #[cfg(windows)]
    attach_console();
    grab_bevy::run()
}

/// Lets `--help` and errors reach the terminal that started the program, if one did.
#[cfg(windows)]
#[allow(unsafe_code, reason = "this is a call to the operating system")]
fn attach_console() {
    use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};

    // SAFETY: the call takes no pointer. It fails harmlessly if the parent has no console, and leaves output that was
    // redirected as it is.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

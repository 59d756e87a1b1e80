//! The `grab` program.

// Otherwise Windows opens a console beside the window.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    grab_bevy::run()
}

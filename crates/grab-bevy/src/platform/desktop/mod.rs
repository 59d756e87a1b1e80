//! The client on Linux, macOS and Windows.

mod adding;
mod alarm;
mod args;
mod clipboard;
#[cfg(windows)]
mod console;
mod failure;
mod file_chooser;
mod files;
mod first_game;
mod gpu;
mod network;
#[cfg(feature = "probe")]
mod probe_file;
mod resources;
mod robots;
mod speaker;
mod startup;
mod window;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

use bevy::prelude::*;
use clap::Parser;
use grab_builtin as _;

use self::args::Args;
use self::startup::Startup;
use super::redraw;

/// Runs the client with this process's arguments until its window is closed.
pub fn run() -> ExitCode {
    // A robot's process has its pipes, and needs no console.
    grab_host::run_if_child();
    #[cfg(windows)]
    console::attach();
    let args = match Args::try_parse() {
        Ok(args) => args,
        Err(error) => {
            if error.use_stderr() {
                failure::show_box(&error.to_string());
            }
            error.exit()
        }
    };
    let ended = catch_unwind(AssertUnwindSafe(|| Startup::new(&args).map(run_app)));
    match ended {
        Ok(Ok(exit)) if exit.is_success() => return ExitCode::SUCCESS,
        Ok(Ok(_)) => failure::report("the window failed; start Grab from a terminal to see why"),
        Ok(Err(error)) => failure::report(&error.to_string()),
        Err(_) => failure::show_crash(),
    }
    ExitCode::FAILURE
}

fn run_app(startup: Startup) -> AppExit {
    let mut app = App::new();
    app.add_plugins(window::bevy_plugins(&startup.settings))
        .add_plugins((
            crate::client::plugin,
            adding::plugin,
            alarm::plugin,
            clipboard::plugin,
            files::plugin,
            gpu::plugin,
            network::plugin,
            redraw::plugin,
            robots::plugin,
            speaker::plugin,
            window::plugin,
        ));
    #[cfg(feature = "probe")]
    app.add_plugins(probe_file::plugin);
    startup.install(app.world_mut());
    window::run_on_one_thread(&mut app);
    app.run()
}

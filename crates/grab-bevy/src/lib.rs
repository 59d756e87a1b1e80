//! The Grab client: Grab, Dots and Archipelago in a window.
//!
//! - `shell` is all that the games share: menus, options, the live game, the replay viewer and the dialogs.
//! - `board` is the trait by which a game shows itself in the shell, and `games` has a board for each.
//! - `network` is hosting and joining.
//! - `store` keeps settings, the autosave and the history, and reads share codes.
//! - `ui` is the theme and the widgets.
//! - `engine` is the Bevy app. Everything else needs only egui, and is tested without a renderer.

#![forbid(unsafe_code)]

mod args;
mod board;
mod engine;
mod games;
mod network;
mod shell;
mod store;
mod task;
mod ui;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

use clap::Parser;
use grab_builtin as _;
use grab_host::Home;

use crate::args::Args;
use crate::engine::failure;
use crate::shell::Shell;

/// Runs the client with this process's arguments until its window is closed.
#[doc(hidden)]
pub fn run() -> ExitCode {
    let args = match Args::try_parse() {
        Ok(args) => args,
        Err(error) => {
            if error.use_stderr() {
                failure::show_box(&error.to_string());
            }
            error.exit()
        }
    };
    let ended = catch_unwind(AssertUnwindSafe(|| start(&args).map(engine::run)));
    match ended {
        Ok(Ok(exit)) if exit.is_success() => return ExitCode::SUCCESS,
        Ok(Ok(_)) => failure::report("the window failed; start Grab from a terminal to see why"),
        Ok(Err(error)) => failure::report(&error),
        Err(_) => failure::show_crash(),
    }
    ExitCode::FAILURE
}

fn start(args: &Args) -> Result<Shell, String> {
    let home = Home::find().map_err(|error| error.to_string())?;
    failure::catch_panics(home.path().to_owned());
    let mut shell = Shell::start(home.clone(), args, failure::check_display)?;
    if let Some(log) = failure::take_crash_log(home.path()) {
        shell.notice(
            "Grab crashed last time",
            format!("Sorry about that. The details are in {}", log.display()),
        );
    }
    Ok(shell)
}

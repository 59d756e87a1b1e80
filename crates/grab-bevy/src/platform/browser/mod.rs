//! The client as a web page.

mod events;
mod files;
mod keyboard;
#[cfg(feature = "probe")]
mod probe;
mod robots;
mod speaker;
mod startup;
mod window;

use std::process::ExitCode;

use bevy::prelude::*;
use bevy::tasks::{IoTaskPool, TaskPool};
use grab_browser::page;
use grab_play::words::sentence;

use self::startup::Startup;
use super::redraw;

/// Starts the client, which then runs in the browser's own loop.
pub fn run() -> ExitCode {
    let start = async {
        match Startup::new().await {
            Ok(startup) => run_app(startup),
            Err(error) => page::report("failed", &sentence(error)),
        }
    };
    report_panics();
    IoTaskPool::get_or_init(TaskPool::new).spawn(start).detach();
    ExitCode::SUCCESS
}

fn run_app(startup: Startup) {
    let mut app = App::new();
    app.add_plugins(window::bevy_plugins()).add_plugins((
        crate::client::plugin,
        events::plugin,
        files::plugin,
        keyboard::plugin,
        redraw::plugin,
        robots::plugin,
        speaker::plugin,
        window::plugin,
    ));
    #[cfg(feature = "probe")]
    app.add_plugins(probe::plugin);
    startup.install(app.world_mut());
    app.run();
}

fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        page::report("failed", &format!("Grab has crashed: {panic}"));
    }));
}

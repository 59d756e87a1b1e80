//! Installs the packed robots that the player drops on the window or opens.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::tasks::Task;
use grab_host::Runner;
use grab_host::install::{Package, RobotsFolder};
use grab_play::GameKind;
use grab_play::platform::PlatformError;
use grab_play::words::sentence;

use super::resources::Installed;
use crate::feedback::Feedback;
use crate::frame::{Advance, WindowWaker};
use crate::platform::start;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RobotsToAdd>()
        .add_systems(Update, add_robots.in_set(Advance::Requests));
}

/// Each is tried out before it is installed, which takes a moment, so they are added one after the other.
#[derive(Resource, Default)]
pub(super) struct RobotsToAdd {
    waiting: VecDeque<PathBuf>,
    adding: Option<Task<Result<Added, PlatformError>>>,
    /// What has become of the files so far. It is told when the last one is done.
    outcomes: Vec<String>,
    has_failure: bool,
}

impl RobotsToAdd {
    pub(super) fn push(&mut self, file: PathBuf) {
        self.waiting.push_back(file);
    }
}

/// The names that a file's robots are listed under, with their games.
struct Added(Vec<(String, GameKind)>);

fn add_robots(
    mut robots: ResMut<RobotsToAdd>,
    installed: Res<Installed>,
    waker: Res<WindowWaker>,
    mut feedback: Feedback,
) {
    match waker.take_finished(&mut robots.adding) {
        Some(Ok(Added(added))) => {
            for (name, game) in added {
                robots.outcomes.push(start::robot_added(&name, game));
            }
        }
        Some(Err(error)) => {
            robots.outcomes.push(sentence(error));
            robots.has_failure = true;
        }
        None => {}
    }
    if robots.adding.is_some() {
        return;
    }
    if let Some(file) = robots.waiting.pop_front() {
        let runner = installed.runner.clone();
        robots.adding = Some(waker.spawn(async move { Ok(add(&file, &runner)?) }));
    } else if !robots.outcomes.is_empty() {
        let done = std::mem::take(&mut *robots);
        let title = if done.has_failure {
            "A robot could not be added"
        } else {
            "Robot added"
        };
        feedback.notice(title, done.outcomes.join("\n"));
    }
}

fn add(file: &Path, runner: &Runner) -> grab_host::Result<Added> {
    let package = Package::open(file, None, runner)?;
    let installed = RobotsFolder::open(runner)?.install_beside_others(&package)?;
    let games = package.robots().iter().map(|robot| robot.game);
    Ok(Added(installed.names.into_iter().zip(games).collect()))
}

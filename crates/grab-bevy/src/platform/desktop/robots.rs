//! Keeps the client's robots up to date with the robots' folders.

use std::sync::Arc;
use std::time::Duration;

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use grab_host::CatalogWatcher;
use grab_host::desktop::InstalledRobots;

use super::resources::{HomeFolder, Installed};
use crate::feedback::Feedback;
use crate::frame::Advance;
use crate::menus::options::{RefusedFile, RobotsFolder, ShowRobotsFolder};
use crate::platform::start;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            take_new_robots,
            show_folder.run_if(on_message::<ShowRobotsFolder>),
        )
            .in_set(Advance::Requests),
    );
}

/// Scans the folders again whenever they change.
#[derive(Resource)]
pub(super) struct Watcher(SyncCell<CatalogWatcher>);

impl Watcher {
    pub(super) fn new(watcher: CatalogWatcher) -> Self {
        Self(SyncCell::new(watcher))
    }
}

/// Makes these the robots that every game can seat.
pub(super) fn offer(world: &mut World, robots: Arc<InstalledRobots>) {
    start::offer_robots(world, &robots);
    let refused = robots.catalog.refused().iter().map(|file| RefusedFile {
        path: file.path.clone(),
        reason: file.reason.to_string(),
    });
    let path = world.resource::<HomeFolder>().robots();
    world.insert_resource(RobotsFolder {
        path,
        refused: refused.collect(),
    });
    world.insert_resource(Installed(robots));
}

fn take_new_robots(
    mut commands: Commands,
    mut watcher: ResMut<Watcher>,
    installed: Res<Installed>,
    mut feedback: Feedback,
) {
    let Some(catalog) = watcher.0.get().poll(Duration::ZERO) else {
        return;
    };
    let mut robots = InstalledRobots::clone(&installed);
    if let Some(news) = robots.renew(catalog) {
        feedback.toast(news);
    }
    commands.queue(|world: &mut World| offer(world, Arc::new(robots)));
}

fn show_folder(folder: Res<RobotsFolder>, mut feedback: Feedback) {
    let path = &folder.path;
    let shown = std::fs::create_dir_all(path)
        .map_err(opener::OpenError::Io)
        .and_then(|()| opener::open(path));
    if let Err(error) = shown {
        feedback.notice(
            "The folder could not be shown",
            format!("{error}. It is {}", path.display()),
        );
    }
}

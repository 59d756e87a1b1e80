//! Adds and removes the player's packed robots.

use std::sync::Arc;

use bevy::prelude::*;
use grab_browser::page;
use grab_browser::robots::SiteRobots;

use crate::feedback::Feedback;
use crate::frame::{Advance, GameClock};
use crate::menus::options::{AddedFile, AddedRobots, ChooseRobot, RemoveRobots};
use crate::platform::start;

pub(super) fn plugin(app: &mut App) {
    let changes = on_message::<AddRobot>.or_eager(on_message::<RemoveRobots>);
    app.add_message::<AddRobot>()
        .add_systems(Update, change.in_set(Advance::Results).run_if(changes))
        .add_systems(
            PostUpdate,
            page::pick_files.run_if(on_message::<ChooseRobot>),
        );
}

/// The robots of every game.
#[derive(Resource, Deref)]
pub(super) struct Listed(Arc<SiteRobots>);

/// A file that is meant as a packed robot.
#[derive(Message)]
pub(super) struct AddRobot {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Makes these the robots that every game can seat.
pub(super) fn offer(world: &mut World, robots: Arc<SiteRobots>) {
    start::offer_robots(world, &robots);
    let listed = |file: grab_browser::robots::AddedFile| AddedFile {
        id: file.id,
        names: Vec::from_iter(file.robots.into_iter().map(|(name, _)| name)).join(", "),
    };
    world.insert_resource(AddedRobots(
        robots.added().into_iter().map(listed).collect(),
    ));
    world.insert_resource(Listed(robots));
}

fn change(
    mut commands: Commands,
    mut additions: MessageReader<AddRobot>,
    mut removals: MessageReader<RemoveRobots>,
    listed: Res<Listed>,
    clock: Res<GameClock>,
    mut feedback: Feedback,
) {
    let mut robots = SiteRobots::clone(&listed);
    for RemoveRobots(id) in removals.read() {
        robots.remove(id);
    }
    for AddRobot { name, bytes } in additions.read() {
        match robots.add(clock.timestamp().as_nanosecond() as u64, bytes) {
            Ok(added) => {
                let lines = added
                    .robots
                    .iter()
                    .map(|(name, game)| start::robot_added(name, *game));
                feedback.notice("Robot added", Vec::from_iter(lines).join("\n"));
            }
            Err(error) => {
                feedback.notice(
                    "A robot could not be added",
                    format!("cannot use {name}: {error}"),
                );
            }
        }
    }
    commands.queue(|world: &mut World| offer(world, Arc::new(robots)));
}

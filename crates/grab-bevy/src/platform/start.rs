//! What every platform gives the client before its first frame.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Vec2;
use grab_play::any_opener::AnyOpener;
use grab_play::history::History;
use grab_play::opening::AnyOpened;
use grab_play::platform::{AllRobots, Storage};
use grab_play::settings::Settings;
use grab_play::{GameKind, with_game};

use crate::frame::{GameClock, WindowWaker};
use crate::play::AvailableRobots;
use crate::screens::switching;
use crate::states::{Page, Screen};
use crate::storage::{PastGames, Store, UserSettings};
use crate::ui::layout;

/// The width over the height that the board will have in a window of this size.
pub(super) fn board_aspect(window: Vec2, settings: &Settings) -> f32 {
    layout::board_aspect(window / settings.ui_scale, settings.panel)
}

/// Makes the storage, the settings, the clock and the waker the app's resources.
pub(super) fn install<R>(
    world: &mut World,
    storage: Box<dyn Storage>,
    settings: Settings,
    opener: &AnyOpener<R>,
) {
    let mut history = History::default();
    storage.read_history(&mut history);
    world.insert_resource(PastGames(history));
    world.insert_resource(Store(storage));
    world.insert_resource(UserSettings(settings));
    world.insert_resource(GameClock(Arc::clone(&opener.clock)));
    world.insert_resource(WindowWaker(opener.waker.clone()));
}

/// Makes these the robots that every game can seat.
pub(super) fn offer_robots(world: &mut World, robots: &Arc<impl AllRobots>) {
    for game in GameKind::ALL {
        with_game!(game, G => world.insert_resource(AvailableRobots::<G>(Arc::clone(robots).of::<G>())));
    }
}

/// Makes this the game in play, beneath the home screen if `opens_home`.
pub(super) fn show_first_game(world: &mut World, live: AnyOpened, opens_home: bool) {
    let game = live.game;
    switching::show(world, live);
    if opens_home {
        world.insert_resource(NextState::Pending(Screen::Home(game, Page::Front)));
    }
}

/// What a task needs to open a game of any kind.
pub(super) fn opener<R>(
    robots: &Arc<R>,
    settings: &Settings,
    clock: &GameClock,
    waker: &WindowWaker,
) -> AnyOpener<R> {
    AnyOpener {
        robots: Arc::clone(robots),
        clock: Arc::clone(clock),
        waker: waker.0.clone(),
        player_name: settings.player_name.clone(),
    }
}

/// Tells the player that a robot has been added.
pub(super) fn robot_added(name: &str, game: GameKind) -> String {
    format!(
        "{name} is now among the robots of {}. Give it a seat in Options, or under Custom game.",
        game.title()
    )
}

//! The whole client as one plugin, apart from what the platform provides.

use bevy::prelude::*;
use grab_play::{GameKind, with_game};

use crate::menus::help_page::GameHelp;
use crate::{backup, board, feedback, frame, menus, play, screens, states, storage, ui};

/// Adds everything that is the same on each platform.
///
/// The platform inserts a `GameClock`, a `WindowWaker`, `FreshSeeds`, a `Store`, `UserSettings`, `PastGames` and each
/// game's `AvailableRobots`, and then puts the first game on screen with `screens::switching::show`.
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        frame::plugin,
        states::plugin,
        ui::plugin,
        storage::plugin,
        backup::plugin,
        feedback::plugin,
        screens::plugin,
        play::plugin,
        board::plugin,
        menus::plugin,
    ));
    #[cfg(feature = "probe")]
    app.add_plugins(crate::dev_tools::plugin);
    for kind in GameKind::ALL {
        with_game!(kind, G => app.add_plugins(game_plugin::<G>));
    }
}

/// Adds the systems that exist once for each game.
fn game_plugin<G: GameHelp>(app: &mut App) {
    app.add_plugins((
        board::game_plugin::<G>,
        play::game_plugin::<G>,
        screens::game_plugin::<G>,
        menus::game_plugin::<G>,
        G::plugin,
    ));
    #[cfg(feature = "probe")]
    app.add_plugins(crate::dev_tools::game_plugin::<G>);
}

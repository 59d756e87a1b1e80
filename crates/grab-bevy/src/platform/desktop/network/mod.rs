//! Games with other machines.
//!
//! A host goes from `host_form` through the `lobby` to a `hosted` game, and a guest from `join_form` through the
//! `waiting_room` to a `joined` one. Those two are `GameSource`s, so the rest of the client plays them like any game.

mod greeting;
mod guest_bar;
mod host_bar;
mod host_form;
mod hosted;
mod join_form;
mod joined;
mod last_join;
mod lobby;
mod pending;
#[cfg(feature = "probe")]
mod probe;
mod roster;
mod unfinished;
mod waiting_room;
mod widgets;

use bevy::prelude::*;
use grab_play::{GameKind, with_game};

use crate::board::ClientGame;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((greeting::plugin, join_form::plugin));
    #[cfg(feature = "probe")]
    app.add_plugins(probe::plugin);
    for game in GameKind::ALL {
        with_game!(game, G => app.add_plugins(game_plugin::<G>));
    }
}

fn game_plugin<G: ClientGame>(app: &mut App) {
    app.add_plugins((
        host_form::plugin::<G>,
        lobby::plugin::<G>,
        hosted::plugin::<G>,
        host_bar::plugin::<G>,
        joined::plugin::<G>,
        guest_bar::plugin::<G>,
    ));
    #[cfg(feature = "probe")]
    app.add_plugins(probe::game_plugin::<G>);
}

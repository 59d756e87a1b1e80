//! Games with other machines.
//!
//! A host goes from `host_form` through the `lobby` to a `hosted` game, and a guest from `join_form` through the
//! `waiting_room` to a `joined` one. Those two are `GameSource`s, so the rest of the client plays them like any game.
//!
//! Before a game the connections are in a `HostLobby` or a `GuestLobby`. The game takes them, and at its end hands them
//! back for a rematch.

mod chat_box;
mod greeting;
mod guest_bar;
mod guest_lobby;
mod host_bar;
mod host_form;
mod host_lobby;
mod hosted;
mod join_form;
mod joined;
mod last_join;
mod lobby;
mod lobby_board;
mod lobby_layout;
mod notes;
mod pending;
#[cfg(feature = "probe")]
mod probe;
mod roster;
mod seat_rows;
mod unfinished;
mod waiting_room;
mod widgets;

use bevy::prelude::*;
use grab_play::{GameKind, with_game};

use self::chat_box::ChatBox;
use self::guest_lobby::GuestLobby;
use self::host_lobby::HostLobby;
use crate::board::ClientGame;
use crate::frame::{FrameStep, Present};
use crate::play::WaitingLobby;
use crate::states::Dialog;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ChatBox>()
        .add_plugins((
            greeting::plugin,
            guest_lobby::plugin,
            host_lobby::plugin,
            join_form::plugin,
            waiting_room::plugin,
        ))
        .add_systems(
            Update,
            note_lobby
                .in_set(FrameStep::Present)
                .before(Present::Positions),
        )
        .add_systems(Last, note_lobby);
    #[cfg(feature = "probe")]
    app.add_plugins(probe::plugin);
    for game in GameKind::ALL {
        with_game!(game, G => app.add_plugins(game_plugin::<G>));
    }
}

fn game_plugin<G: ClientGame>(app: &mut App) {
    app.add_plugins((
        host_form::plugin::<G>,
        host_lobby::game_plugin::<G>,
        lobby::plugin::<G>,
        lobby_board::plugin::<G>,
        waiting_room::game_plugin::<G>,
        hosted::plugin::<G>,
        host_bar::plugin::<G>,
        joined::plugin::<G>,
        guest_bar::plugin::<G>,
    ));
    #[cfg(feature = "probe")]
    app.add_plugins(probe::game_plugin::<G>);
}

/// Tells the rest of the client whether other machines wait in a lobby. A lobby can open before a frame is presented,
/// and close while it is.
fn note_lobby(
    host: Option<Res<HostLobby>>,
    guest: Option<Res<GuestLobby>>,
    mut waiting: ResMut<WaitingLobby>,
) {
    waiting.0 = match (host, guest) {
        (Some(_), _) => Some(Dialog::Lobby),
        (None, Some(_)) => Some(Dialog::Join),
        (None, None) => None,
    };
}

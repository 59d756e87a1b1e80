//! The lobby that this window waits in: from a click on Join, or from the end of a game, until a game begins.

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use grab_net::Joining;

use super::last_join::LastJoin;
use crate::play::LeaveGame;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<LeaveGame>, mut commands: Commands| {
        commands.remove_resource::<GuestLobby>();
    });
}

/// The connection, whether or not its dialog is up. Removing it ends the connection.
#[derive(Resource)]
pub(super) struct GuestLobby {
    pub joining: SyncCell<Joining>,
    /// What the player joined with.
    pub typed: LastJoin,
    /// Whether the game in play is the one that was last played in this lobby.
    pub follows_game: bool,
}

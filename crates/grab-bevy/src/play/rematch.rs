//! The way from a game with other machines to the next one.

use bevy::prelude::*;

use crate::states::Dialog;

/// The dialog of the lobby in which other machines wait, while there is one. The platform keeps it up to date.
#[derive(Resource, Default)]
pub(crate) struct WaitingLobby(pub Option<Dialog>);

/// The label of a button that leads there.
pub(crate) const REMATCH: &str = "Rematch";
/// Its tooltip.
pub(crate) const REMATCH_TIP: &str = "Go back to the lobby, to play these people again";

//! What fills the window below the title bar: the game in play, or a replay that lies over it.

pub(crate) mod playing;
pub(crate) mod replay;
pub(crate) mod shown;
pub(crate) mod switching;
mod thoughts;

use bevy::prelude::*;

use crate::board::ClientGame;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<shown::Restart>()
        .add_plugins(switching::plugin);
}

pub(crate) fn game_plugin<G: ClientGame>(app: &mut App) {
    app.add_plugins((
        playing::plugin::<G>,
        replay::plugin::<G>,
        shown::plugin::<G>,
    ));
}

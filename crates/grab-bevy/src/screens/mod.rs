//! What fills the window: the game in play, or the home screen or a replay that lies over it.

pub(crate) mod challenges;
mod home;
pub(crate) mod playing;
pub(crate) mod replay;
pub(crate) mod shown;
pub(crate) mod switching;
mod thoughts;

use bevy::prelude::*;

use crate::board::ClientGame;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<shown::Restart>()
        .add_message::<challenges::PlayChallenge>()
        .add_plugins((home::plugin, switching::plugin));
}

pub(crate) fn game_plugin<G: ClientGame>(app: &mut App) {
    app.add_plugins((
        challenges::plugin::<G>,
        home::game_plugin::<G>,
        playing::plugin::<G>,
        replay::plugin::<G>,
        shown::plugin::<G>,
    ));
}

//! The probe: what is on screen, as data, so that a test can find a button or a country and wait for a state.
//!
//! It only reads, and only while a [`Probe`] exists. Each game and the network have a `probe` module for their part.

mod facts;
mod probe;

use bevy::prelude::*;

pub(crate) use self::probe::{Probe, Probing};
use crate::board::ClientGame;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((probe::plugin, facts::plugin));
}

pub(crate) fn game_plugin<G: ClientGame>(app: &mut App) {
    app.add_plugins(facts::game_plugin::<G>);
}

//! A board that only shows a position, on a page of the home screen.

use bevy::prelude::*;
use grab_match::Match;
use grab_play::players::players;

use crate::board::{ClientGame, Mode, Seating, spawn_board};
use crate::states::Screen;

/// Spawns a picture of a game's position, which lasts as long as a screen.
pub(super) fn spawn_picture<G: ClientGame>(
    commands: &mut Commands,
    game: &Match<G>,
    screen: Screen,
) -> Entity {
    let components = G::components(Some(&game.record().setup), game.view());
    let seating = Seating {
        players: players::<G>(game.seats(), |_| false),
        ..default()
    };
    spawn_board::<G>(commands, Mode::Picture, game.view().clone(), components)
        .insert((seating, DespawnOnExit(screen)))
        .id()
}

//! Puts a board's entity together.

use bevy::prelude::*;
use grab_game::Invalid;

use super::camera::Scale;
use super::cursor::Cursor;
use super::game::ClientGame;
use super::placement::Placement;
use super::scene::{Mode, Position, Seating, Signs};
use crate::feedback::Notice;

/// Spawns a board. `components` are what [`ClientGame::components`] gave. Without them the board stays blank, and the
/// player is told why.
pub(crate) fn spawn_board<'a, G: ClientGame>(
    commands: &'a mut Commands,
    mode: Mode,
    view: G::View,
    components: Result<G::Components, Invalid>,
) -> EntityCommands<'a> {
    if let Err(reason) = &components {
        commands.write_message(Notice::new("The board cannot be drawn", reason));
    }
    let mut board = commands.spawn((
        mode,
        Position::<G> {
            view,
            replayed: None,
        },
        Seating::default(),
        Signs::<G>::hinting(None),
        Scale::default(),
        Cursor::default(),
        Placement::default(),
    ));
    if let Ok(components) = components {
        board.insert(components);
    }
    board
}

/// Marks a picture that gives way to another. This frame may still draw it, so it goes at the start of the next.
#[derive(Component)]
pub(crate) struct Replaced;

pub(super) fn despawn_replaced(mut commands: Commands, pictures: Query<Entity, With<Replaced>>) {
    for picture in pictures {
        commands.entity(picture).despawn();
    }
}

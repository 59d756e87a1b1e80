//! What the boards of all games share.
//!
//! A board is an entity. Its components say what it shows (`scene`), which part is in view (`camera`) and what is
//! pointed at (`cursor`). The things on it are entities too, each [`PartOf`] the board. Every board has a Bevy camera that
//! renders those into a texture, and egui shows the texture (`placement`), so a live game, a replay and a picture in a
//! dialog are all drawn in the same way.
//!
//! A board's own units have y pointing down, as the games' maps and the screen have.

mod animation;
mod camera;
mod cursor;
mod drawing;
mod game;
mod magnifier;
mod news;
mod pan_zoom;
mod parts;
mod picture;
mod placement;
pub(crate) mod preview;
mod repeat;
mod scene;
mod spawn;
pub(crate) mod thumbnail;
mod wording;

use bevy::prelude::*;

pub(crate) use self::animation::{Animation, HoldsTurn, Motion, TurnAnimations};
pub(crate) use self::camera::{BoardCamera, Edges, Scale};
pub(crate) use self::cursor::{BoardPlaces, Clicked, Cursor, Places};
pub(crate) use self::drawing::{Drawing, Layer};
pub(crate) use self::game::ClientGame;
pub(crate) use self::news::{Announcer, Jumped, MoveMade};
pub(crate) use self::parts::{PartOf, part};
pub(crate) use self::picture::{Picture, Pictures};
pub(crate) use self::placement::Placement;
pub(crate) use self::repeat::{Bounds, repeat_across_edges};
pub(crate) use self::scene::{
    BoardScene, BoardSceneItem, Mode, Position, Seating, ShownLine, Signs,
};
pub(crate) use self::spawn::{Replaced, spawn_board};
pub(crate) use self::wording::Wording;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(First, spawn::despawn_replaced);
    app.add_message::<Jumped>().add_plugins((
        animation::plugin,
        cursor::plugin,
        drawing::plugin,
        pan_zoom::plugin,
        placement::plugin,
    ));
}

pub(crate) fn game_plugin<G: ClientGame>(app: &mut App) {
    app.add_message::<MoveMade<G>>();
}

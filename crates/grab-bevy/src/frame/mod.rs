//! The order of a frame, its clock, and the work that goes on between frames.

mod clock;
mod order;
mod tasks;

use bevy::prelude::*;

pub(crate) use self::clock::GameClock;
pub(crate) use self::order::{Advance, FrameStep, Present, ReadInput};
pub(crate) use self::tasks::WindowWaker;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((clock::plugin, order::plugin));
}

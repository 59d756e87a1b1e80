//! Hosting on a thread of its own.
//!
//! A window cannot promise to call `step`: a hidden one may get no frames at all. With these types guests are let in,
//! moves are judged and robots play whatever the window does, and the window catches up when it can.

mod game;
mod lobby;
mod stepper;

pub use self::game::BackgroundHost;
pub use self::lobby::BackgroundLobby;

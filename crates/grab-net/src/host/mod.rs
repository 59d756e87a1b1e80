//! The machine that holds the game and judges every move.

mod autosave;
mod background;
mod error;
mod game;
mod lobby;
mod outbox;
mod reasons;
mod room;
mod saved_lobby;
mod scorebook;
mod seating;
mod server;
mod step;
mod wake;

pub use self::autosave::Unfinished;
pub use self::background::{BackgroundHost, BackgroundLobby};
pub use self::error::HostError;
pub use self::game::Host;
pub use self::lobby::Lobby;
pub use self::room::Room;

//! A machine that shows a host's game, and may play one seat of it.

mod connect;
mod dialler;
mod error;
mod game;
mod invitation;
mod joining;
mod key;

pub use self::error::{ConnectError, GuestError};
pub use self::game::Guest;
pub use self::invitation::Invitation;
pub use self::joining::Joining;

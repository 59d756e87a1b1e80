//! Network play for any of the games.
//!
//! A host opens a [`Lobby`], which becomes a [`Host`] with the match. A guest starts [`Joining`], and becomes a
//! [`Guest`] when the game begins. Connections run on threads of their own, and no call blocks for longer than it is
//! told to. A server steps these types itself, and a window, which may get no frames while it is hidden, hosts through
//! [`BackgroundLobby`] and [`BackgroundHost`]. The protocol is described in `docs/multiplayer.md`.
//!
//! This crate serves `grab` and `grab-cli`, and may change in any release. Robots build on `grab-robot-api`.
//!
//! ```
//! use std::time::Duration;
//!
//! use grab_core::{Grab, GrabOptions, Move, PlayerId};
//! use grab_host::{Home, Runner};
//! use grab_play::GameKind;
//! use grab_match::{Match, Seat};
//! use grab_net::{Code, Guest, Host, Invitation, Joining, Lobby};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let home = Home::at(folder.path());
//! let (code, wait) = (Code::draw()?, Duration::from_millis(10));
//! let seats = vec![None, Some(Seat::human("Jan"))];
//! let mut lobby = Lobby::open(&"127.0.0.1:0".parse()?, code.clone(), GameKind::Grab, seats, || {})?;
//!
//! let address = lobby.room().addresses()[0].clone();
//! let mut joining = Joining::start(Invitation::new(address, code, Seat::human("Ola"), home.clone()), || {})?;
//!
//! let seats = loop {
//!     lobby.step(wait);
//!     if let Some(seats) = lobby.room().roster().seats() {
//!         break seats;
//!     }
//! };
//! let game = Match::<Grab>::new(GrabOptions::default(), seats, 7.into())?;
//! let mut host = Host::start(lobby, game, Vec::new(), &Runner::new()?, &home, "example");
//!
//! while !joining.has_begun() {
//!     joining.step(wait)?;
//! }
//! let mut guest = Guest::<Grab>::enter(joining)?;
//! guest.play(&Move::Pass)?;
//! while host.awaited() == Some(PlayerId(0)) {
//!     host.step(wait);
//! }
//! assert_eq!(host.table().game().moves(), 1);
//! # Ok::<(), grab_host::Error>(())
//! ```

#![forbid(unsafe_code)]

mod address;
mod code;
#[doc(hidden)]
pub mod fuzz;
mod guest;
mod host;
mod interfaces;
#[doc(hidden)]
pub mod limits;
mod link;
mod parts;
mod roster;
mod secrets;
mod wire;

use grab_play::{Playable, PlayedMove};

pub use crate::address::{Address, DEFAULT_PORT};
pub use crate::code::Code;
pub use crate::guest::{Guest, Invitation, Joining};
pub use crate::host::{BackgroundHost, BackgroundLobby, Host, Lobby, Room, Unfinished};
pub use crate::link::PROTOCOL_VERSION;
pub use crate::roster::{GuestId, Place, Roster, Watcher};

/// Something that has happened in a running game. The position is already the one after it.
#[non_exhaustive]
pub enum News<G: Playable> {
    /// A move was played, by anyone.
    Moved(Box<PlayedMove<G>>),
    /// The position has changed in another way, or several moves were skipped.
    Changed,
    /// A guest's [`Roster`] has changed.
    Company,
    /// The host did not play this guest's move, for this reason.
    Refused(String),
    /// A sentence about who has come or gone, or about the connection.
    Notice(String),
    /// A sentence that must not be missed, since something could be lost.
    Warning(String),
}

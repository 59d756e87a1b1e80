//! Network play for any of the games.
//!
//! A host opens a [`Lobby`], which becomes a [`Host`] with the match. A guest starts [`Joining`], and becomes a
//! [`Guest`] when the game begins. After the game, [`Host::reopen`] and [`Guest::back_to_lobby`] lead back, over the
//! same connections.
//!
//! Connections run on threads of their own, and no call blocks for longer than it is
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
//! let code = Code::draw()?;
//! let wait = Duration::from_millis(10);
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
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod address;
mod chat;
mod code;
#[doc(hidden)]
pub mod fuzz;
mod guest;
mod host;
mod interfaces;
pub mod limits;
mod link;
mod news;
mod pace;
mod parse_error;
mod parts;
mod proposal;
mod roster;
mod score;
mod secrets;
mod system;
mod wire;

pub use crate::address::Address;
pub use crate::chat::{Chat, ChatLine};
pub use crate::code::Code;
pub use crate::guest::{ConnectError, Guest, GuestError, Invitation, Joining};
pub use crate::host::{BackgroundHost, BackgroundLobby, Host, HostError, Lobby, Room, Unfinished};
pub use crate::link::{LinkError, PROTOCOL_VERSION, Peer};
pub use crate::news::News;
pub use crate::parse_error::ParseError;
pub use crate::proposal::{Opening, Proposal};
pub use crate::roster::{GuestId, Place, Roster, Watcher};
pub use crate::score::Score;
pub use crate::system::SystemError;
pub use crate::wire::MessageError;

//! A game in play, with no operating system: the list of games, seats that never block, hints, reviews and replays.
//!
//! It compiles for `wasm32-unknown-unknown`. Robots, storage and time are reached through the traits in [`platform`],
//! which `grab-host` implements for the desktop.
//!
//! This crate serves `grab` and `grab-cli`, and may change in any release. Robots build on `grab-robot-api`.

#![forbid(unsafe_code)]

pub mod advice;
pub mod details;
pub mod games;
pub mod palette;
pub mod platform;
pub mod svg;
mod table;
pub mod words;

pub use crate::details::GameDetails;
pub use crate::games::{GameKind, Playable};
pub use crate::table::{PlayedMove, Table};

//! A game in play, with no operating system: the list of games, seats that never block, hints, reviews and replays.
//!
//! [`opening`] makes a [`session::Session`], which is a game being played, or a [`replay::Replay`]. Robots, storage and
//! time are reached through the traits in [`platform`], which `grab-host` implements for the desktop, and
//! `grab-browser` for the browser.
//!
//! This crate serves `grab` and `grab-cli`, and may change in any release. Robots build on `grab-robot-api`.

#![forbid(unsafe_code)]

pub mod advice;
pub mod any_opener;
pub mod attempt;
pub mod backup;
pub mod campaign;
pub mod challenge;
pub mod choice;
pub mod daily;
pub mod details;
pub mod draft;
pub mod exercise;
pub mod formats;
pub mod games;
pub mod history;
mod lesson;
pub mod opening;
pub mod pace;
pub mod palette;
pub mod plan;
pub mod platform;
pub mod players;
pub mod progress;
pub mod progression;
pub mod replay;
pub mod result;
pub mod review;
pub mod rules_text;
pub mod seeds;
pub mod session;
pub mod settings;
pub mod share;
pub mod showcase;
pub mod source;
mod stand_ins;
pub mod stars;
pub mod stored;
pub mod svg;
mod table;
pub mod take_back;
pub mod thoughts;
pub mod timeline;
pub mod trophies;
pub mod words;

pub use crate::details::GameDetails;
pub use crate::games::{GameKind, Playable};
pub use crate::table::{MoveReport, Table};

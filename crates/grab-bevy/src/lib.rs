//! The Grab client: Grab, Dots and Archipelago in a Bevy app.
//!
//! | Module | What is in it |
//! |---|---|
//! | `frame` | the order of a frame, its clock, and background tasks |
//! | `states` | which screen is shown, and which dialog |
//! | `screens` | the home screen, and the bars and panels of a live game and of a replay |
//! | `play` | the game in play as a resource: starting it, turns, hints and saving |
//! | `board` | what all boards share: one camera, one cursor, drawings and animation |
//! | `games` | one plugin for each game: its entities, input, panel and help |
//! | `menus` | the title bar, and the dialogs that it opens |
//! | `feedback` | toasts, notices and sounds |
//! | `storage` | the settings, the history and the progress as resources |
//! | `backup` | exporting and importing all of that |
//! | `ui` | egui: its pass, the theme and the widgets |
//! | `platform` | the desktop's and the browser's window, robots, files and speaker, and the network |
//! | `dev_tools` | the probe that tests look through, behind the feature `probe` |
//!
//! `docs/architecture.md` follows one click through all of it.

mod backup;
mod board;
mod client;
#[cfg(feature = "probe")]
mod dev_tools;
mod feedback;
mod frame;
mod games;
mod menus;
mod platform;
mod play;
mod screens;
mod states;
mod storage;
#[cfg(all(test, feature = "probe"))]
mod tests;
mod ui;

#[doc(hidden)]
pub use crate::platform::run;

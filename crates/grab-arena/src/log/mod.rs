//! The log: JSON lines that are only ever added to. The first holds the settings, and each other one a game.
//!
//! The settings come again where a tournament was made longer, or where logs were joined end to end.

mod error;
mod lines;
mod lock;
mod merge;
mod parse;
mod read;
mod write;

pub use self::error::{LineError, LogError, Unusable};
pub use self::merge::Logs;
pub(crate) use self::read::{Reader, Skipped};
pub(crate) use self::write::Writer;

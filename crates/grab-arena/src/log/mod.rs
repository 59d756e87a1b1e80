//! The log: JSON lines that are only ever added to. The first holds the settings, and each other one a game.
//!
//! The settings come again where a tournament was made longer, or where logs were joined end to end.

mod lines;
mod merge;
mod read;
mod write;

use grab_host::{Error, Result};
use serde::Deserialize;

pub use self::merge::Logs;
pub(crate) use self::read::{Reader, Skipped};
pub(crate) use self::write::Writer;
use crate::result::GameResult;
use crate::settings::Settings;

/// The version of the log format that this build writes, and the newest that it reads.
pub const LOG_VERSION: u32 = 1;

/// The longest line, in bytes.
const LINE_LIMIT: usize = 1 << 20;

/// How the settings' line begins.
const OPENING: &str = r#"{"grab_log":"#;

#[expect(clippy::large_enum_variant, reason = "nearly every line is a game, and none is stored as a line")]
enum Line {
    Settings(Box<Settings>),
    Game(GameResult),
    /// The settings of a later version of the format.
    Newer(u64),
}

fn parse_line(line: &[u8]) -> Result<Line> {
    #[derive(Deserialize)]
    struct Version {
        grab_log: serde_json::Value,
    }
    if line.len() > LINE_LIMIT {
        return Err(Error::new(format!("it is over the limit of {} MiB for a line", LINE_LIMIT >> 20)));
    }
    // Where logs were joined, a byte-order mark begins a line in the middle.
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let explain = |error: serde_json::Error| Error::new(error.to_string().replace(" at line 1 column", " at column"));
    let no_game = match serde_json::from_slice(line) {
        Ok(game) => return Ok(Line::Game(game)),
        Err(error) => error,
    };
    match serde_json::from_slice::<Version>(line).map_err(|_| explain(no_game))?.grab_log.as_u64() {
        Some(newer) if newer > LOG_VERSION.into() => Ok(Line::Newer(newer)),
        _ => Ok(Line::Settings(Box::new(serde_json::from_slice::<Settings>(line).map_err(explain)?.checked()?))),
    }
}

/// Checks that some bytes are a line of a log, on their own. [`Logs::read`] also checks that the lines agree.
///
/// ```
/// assert!(grab_arena::check_line(br#"{"number": 3}"#).is_err());
/// ```
///
/// # Errors
/// With the reason, if they are neither settings nor a game.
pub fn check_line(line: &[u8]) -> Result<()> {
    match parse_line(line)? {
        Line::Newer(version) => Err(Error::new(too_new(version))),
        Line::Settings(_) | Line::Game(_) => Ok(()),
    }
}

fn too_new(version: u64) -> String {
    format!("it was written by a newer Grab (log version {version}; this one reads up to {LOG_VERSION}); update Grab")
}

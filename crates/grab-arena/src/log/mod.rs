//! The log: JSON lines that are only ever added to. The first holds the settings, and each other one a game.
//!
//! The settings come again where a tournament was made longer, or where logs were joined end to end.

mod lines;
mod lock;
mod merge;
mod read;
mod write;

use grab_host::{Error, Result};
use grab_match::notation;
use serde::Deserialize;
use serde_json::{Map, Value};

pub use self::merge::Logs;
pub(crate) use self::read::{Reader, Skipped};
pub(crate) use self::write::Writer;
use crate::result::GameResult;
use crate::settings::Settings;

/// The newest version of the log format that this build reads and writes.
pub const LOG_VERSION: u32 = 2;

/// The oldest version that can hold a tournament. A reader of version 1 would overlook openings, and play other games.
pub(crate) fn version_for(openings: u32) -> u32 {
    if openings == 0 { 1 } else { 2 }
}

/// The longest line, in bytes.
const LINE_LIMIT: usize = 1 << 20;

/// How the settings' line begins.
const OPENING: &str = r#"{"grab_log":"#;

enum Line {
    Settings(Box<Settings>),
    Game(GameResult),
    /// The settings of a later version of the format.
    Newer(Error),
}

fn parse_line(line: &[u8]) -> Result<Line> {
    if line.len() > LINE_LIMIT {
        return Err(Error::new(format!(
            "it is over the limit of {} MiB for a line",
            LINE_LIMIT >> 20
        )));
    }
    // Where logs were joined, a byte-order mark begins a line in the middle.
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    parse_json(line)
        .or_else(|error| with_lower_case_names(line).map_or(Err(error), |line| parse_json(&line)))
}

/// The line with its fields' names in lower case, if they were not.
fn with_lower_case_names(line: &[u8]) -> Option<Vec<u8>> {
    let mut fields: Map<String, Value> = serde_json::from_slice(line).ok()?;
    fields
        .keys()
        .find(|name| name.contains(char::is_uppercase))?;
    fields = fields
        .into_iter()
        .map(|(name, value)| (name.to_lowercase(), value))
        .collect();
    serde_json::to_vec(&fields).ok()
}

fn parse_json(line: &[u8]) -> Result<Line> {
    #[derive(Deserialize)]
    struct Version {
        grab_log: Value,
    }
    let explain = |error: serde_json::Error| {
        Error::new(error.to_string().replace(" at line 1 column", " at column"))
    };
    let no_game = match serde_json::from_slice(line) {
        Ok(game) => return Ok(Line::Game(game)),
        Err(error) => error,
    };
    let version = serde_json::from_slice::<Version>(line).map_err(|_| explain(no_game))?;
    if let Err(refusal) = notation::check_version(
        "log version",
        Some(&version.grab_log.to_string()),
        LOG_VERSION,
    ) {
        return Ok(Line::Newer(refusal.into()));
    }
    let settings: Settings = serde_json::from_slice(line).map_err(explain)?;
    Ok(Line::Settings(Box::new(settings.checked()?)))
}

//! Reads one line of a log.

use grab_game::Invalid;
use grab_match::notation;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::error::LineError;
use super::lines::LINE_LIMIT;
use crate::result::GameResult;
use crate::settings::{LOG_VERSION, Settings};

pub(super) enum Line {
    Settings(Box<Settings>),
    Game(GameResult),
    /// The settings of a later version of the format.
    Newer(Invalid),
}

pub(super) fn parse_line(line: &[u8]) -> Result<Line, LineError> {
    if line.len() > LINE_LIMIT {
        return Err(LineError::TooLong);
    }
    // Where logs were joined, a byte-order mark begins a line in the middle.
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let parsed = parse_json(line);
    if parsed.is_err()
        && let Some(lowered) = with_lower_case_names(line)
    {
        return parse_json(&lowered);
    }
    parsed
}

/// The line with its fields' names in lower case, if they were not.
fn with_lower_case_names(line: &[u8]) -> Option<Vec<u8>> {
    let mut fields: Map<String, Value> = serde_json::from_slice(line).ok()?;
    if !fields.keys().any(|name| name.contains(char::is_uppercase)) {
        return None;
    }
    fields = fields
        .into_iter()
        .map(|(name, value)| (name.to_lowercase(), value))
        .collect();
    serde_json::to_vec(&fields).ok()
}

fn parse_json(line: &[u8]) -> Result<Line, LineError> {
    #[derive(Deserialize)]
    struct Version {
        grab_log: Value,
    }
    let no_game = match serde_json::from_slice(line) {
        Ok(game) => return Ok(Line::Game(game)),
        Err(error) => error,
    };
    let version = serde_json::from_slice::<Version>(line).map_err(|_| LineError::Json(no_game))?;
    if let Err(refusal) = notation::check_version(
        "log version",
        Some(&version.grab_log.to_string()),
        LOG_VERSION,
    ) {
        return Ok(Line::Newer(refusal));
    }
    let settings: Settings = serde_json::from_slice(line).map_err(LineError::Json)?;
    Ok(Line::Settings(Box::new(settings.checked()?)))
}

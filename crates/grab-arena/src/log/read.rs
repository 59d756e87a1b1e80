//! Reads one log, game by game.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::error::{LineError, LogError, Unusable};
use super::lines::{LINE_LIMIT, Lines};
use super::parse::{Line, parse_line};
use crate::difference::Differences;
use crate::result::GameResult;
use crate::settings::Settings;
use crate::shard::Shard;

/// How the settings' line begins.
const SETTINGS_START: &str = r#"{"grab_log":"#;

pub(crate) struct Reader {
    path: PathBuf,
    pub(super) lines: Lines,
    /// The settings so far: `games` is the most that any of their lines gave.
    pub(crate) settings: Settings,
    /// The shards that those lines name.
    pub(super) shards: Vec<Shard>,
    pub(crate) skipped: Skipped,
    /// The length of a last line that was cut off as it was written.
    pub(super) torn: usize,
}

/// The lines that could not be read. Their games count as not played.
#[derive(Default)]
pub(crate) struct Skipped {
    count: u64,
    first: Option<DamagedLine>,
}

struct DamagedLine {
    path: PathBuf,
    number: u64,
    cause: LineError,
}

impl Skipped {
    pub(crate) fn note(&self) -> Option<String> {
        let DamagedLine {
            path,
            number,
            cause,
        } = self.first.as_ref()?;
        let others = if self.count > 1 {
            format!(", as were {} more", self.count - 1)
        } else {
            String::new()
        };
        Some(format!(
            "Line {number} of {} is damaged ({cause}) and was skipped{others}.",
            path.display()
        ))
    }
}

impl Reader {
    /// Opens a log. `None` if it was cut off before its settings were written.
    pub(crate) fn open(path: &Path) -> Result<Option<Self>, LogError> {
        let file = File::open(path).map_err(|error| grab_host::Error::io("read", path, &error))?;
        Self::of_file(file, path)
    }

    pub(super) fn of_file(file: File, path: &Path) -> Result<Option<Self>, LogError> {
        let mut lines = Lines::new(file);
        // `None` lets the file be written over, so a file with comments, which are the user's, must not give it.
        if !next_filled(&mut lines, path)? && !lines.had_comment {
            return Ok(None);
        }
        let begins_well = !lines.text.is_empty()
            && lines
                .text
                .iter()
                .zip(SETTINGS_START.as_bytes())
                .all(|(found, wanted)| found == wanted);
        let is_torn = !lines.is_ended && !lines.had_comment && lines.text.len() <= LINE_LIMIT;
        let cause = match parse_line(&lines.text) {
            Ok(Line::Settings(settings)) => {
                let path = path.to_owned();
                let shards = vec![settings.shard];
                let skipped = Skipped::default();
                return Ok(Some(Self {
                    path,
                    lines,
                    settings: *settings,
                    shards,
                    skipped,
                    torn: 0,
                }));
            }
            Ok(Line::Newer(refusal)) => Unusable::Newer(refusal),
            Ok(Line::Game(_)) => Unusable::NoSettings,
            Err(_) if begins_well && is_torn => return Ok(None),
            Err(cause) if begins_well => Unusable::DamagedSettings(lines.number, cause),
            Err(_) => Unusable::NotLog,
        };
        let path = path.to_owned();
        Err(LogError::Unusable { path, cause })
    }

    pub(crate) fn next_game(&mut self) -> Result<Option<GameResult>, LogError> {
        while next_filled(&mut self.lines, &self.path)? {
            let Lines {
                ref text,
                number,
                is_ended,
                ..
            } = self.lines;
            let refuse = |cause| {
                let path = self.path.clone();
                Err(LogError::Unusable { path, cause })
            };
            let cause = match parse_line(text) {
                Ok(Line::Game(game)) => match game.check(&self.settings) {
                    Ok(()) => return Ok(Some(game)),
                    Err(cause) => cause.into(),
                },
                Ok(Line::Settings(later)) => {
                    let differences = Differences::between(&later, &self.settings);
                    if !differences.is_empty() {
                        return refuse(Unusable::OtherTournamentFrom(number, differences));
                    }
                    self.settings.games = self.settings.games.max(later.games);
                    self.shards.push(later.shard);
                    continue;
                }
                Ok(Line::Newer(refusal)) => return refuse(Unusable::NewerFrom(number, refusal)),
                Err(LineError::TooLong) => return refuse(Unusable::LongLine(number)),
                Err(_) if !is_ended => {
                    self.torn = text.len();
                    continue;
                }
                Err(cause) => cause,
            };
            self.skipped.count += 1;
            if self.skipped.first.is_none() {
                let path = self.path.clone();
                self.skipped.first = Some(DamagedLine {
                    path,
                    number,
                    cause,
                });
            }
        }
        Ok(None)
    }
}

/// Moves to the next line that is neither blank nor a comment.
fn next_filled(lines: &mut Lines, path: &Path) -> Result<bool, LogError> {
    while lines
        .advance()
        .map_err(|error| grab_host::Error::io("read", path, &error))?
    {
        match lines.text.trim_ascii() {
            [] => {}
            [b'#', ..] | [b'/', b'/', ..] if lines.text.len() <= LINE_LIMIT => {
                lines.had_comment = true
            }
            _ => return Ok(true),
        }
    }
    Ok(false)
}

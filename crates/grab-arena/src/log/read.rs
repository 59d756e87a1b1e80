//! Reads one log, game by game.

use std::fs::File;
use std::path::{Path, PathBuf};

use grab_host::{Error, Result};

use super::lines::Lines;
use super::{LINE_LIMIT, Line, OPENING, parse_line};
use crate::Shard;
use crate::result::GameResult;
use crate::settings::Settings;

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
    first: Option<String>,
}

impl Skipped {
    pub(crate) fn note(&self) -> Option<String> {
        let others = if self.count > 1 {
            format!(", as were {} more", self.count - 1)
        } else {
            String::new()
        };
        self.first
            .as_ref()
            .map(|first| format!("{first} and was skipped{others}."))
    }
}

impl Reader {
    /// Opens a log. `None` if it was cut off before its settings were written.
    pub(crate) fn open(path: &Path) -> Result<Option<Self>> {
        Self::of_file(
            File::open(path).map_err(|error| Error::io("read", path, &error))?,
            path,
        )
    }

    pub(super) fn of_file(file: File, path: &Path) -> Result<Option<Self>> {
        let mut lines = Lines::new(file);
        // A file that counts as cut off is written over, so it may hold nothing of the user's.
        if !next_filled(&mut lines, path)? && !lines.had_comment {
            return Ok(None);
        }
        let begins_well = !lines.text.is_empty()
            && lines
                .text
                .iter()
                .zip(OPENING.as_bytes())
                .all(|(found, wanted)| found == wanted);
        let is_torn = !lines.is_ended && !lines.had_comment && lines.text.len() <= LINE_LIMIT;
        let problem = match parse_line(&lines.text) {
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
            Ok(Line::Newer(refusal)) => refusal.to_string(),
            Ok(Line::Game(_)) => {
                "its first line, which holds the settings, is missing; put it back".to_owned()
            }
            Err(_) if begins_well && is_torn => return Ok(None),
            Err(problem) if begins_well => format!(
                "its settings in line {} are damaged: {problem}",
                lines.number
            ),
            Err(_) => {
                "it is not a log in UTF-8, as `grab-cli tournament --out` writes; name another file"
                    .to_owned()
            }
        };
        Err(Error::file("use", path, problem))
    }

    pub(crate) fn next_game(&mut self) -> Result<Option<GameResult>> {
        while next_filled(&mut self.lines, &self.path)? {
            let Lines {
                ref text,
                number,
                is_ended,
                ..
            } = self.lines;
            let refuse = |problem| {
                Err(Error::file(
                    "use",
                    &self.path,
                    format!("from line {number} on, {problem}"),
                ))
            };
            let problem = match parse_line(text) {
                Ok(Line::Game(game)) => match game.check(&self.settings) {
                    Ok(()) => return Ok(Some(game)),
                    Err(problem) => problem,
                },
                Ok(Line::Settings(later)) => {
                    let differences = later.differences(&self.settings).join("; ");
                    if !differences.is_empty() {
                        return refuse(format!("it is another tournament's log: {differences}"));
                    }
                    self.settings.games = self.settings.games.max(later.games);
                    self.shards.push(later.shard);
                    continue;
                }
                Ok(Line::Newer(refusal)) => return refuse(refusal.to_string()),
                Err(problem) if text.len() > LINE_LIMIT => {
                    return refuse(format!("{problem}; remove that line"));
                }
                Err(_) if !is_ended => {
                    self.torn = text.len();
                    continue;
                }
                Err(problem) => problem,
            };
            self.skipped.count += 1;
            let place = self.path.display();
            self.skipped
                .first
                .get_or_insert_with(|| format!("Line {number} of {place} is damaged ({problem})"));
        }
        Ok(None)
    }
}

/// Moves to the next line that is neither blank nor a comment.
fn next_filled(lines: &mut Lines, path: &Path) -> Result<bool> {
    while lines
        .advance()
        .map_err(|error| Error::io("read", path, &error))?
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

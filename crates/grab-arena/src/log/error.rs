//! What can be wrong with a log.

use std::path::PathBuf;

use grab_game::Invalid;

use super::lines::LINE_LIMIT;
use crate::difference::Differences;
use crate::result::ResultError;
use crate::settings::SettingsError;
use crate::text::line;

/// What to do about a log that is of another tournament.
const OTHER_LOG: &str = "Use the log's settings and robots, or give --out another file";

/// Why a log cannot be read, merged or added to.
#[derive(Debug, thiserror::Error)]
pub enum LogError {
    /// The file cannot be opened or read.
    #[error(transparent)]
    File(#[from] grab_host::Error),
    /// Adding to the file has failed.
    #[error("{0}. The games written so far are safe, and the same command goes on from there")]
    Append(grab_host::Error),
    /// The file is no log, or stops being this tournament's log.
    #[error("cannot use {}: {cause}", line(.path.display()))]
    Unusable {
        /// The file.
        path: PathBuf,
        /// What is wrong in it.
        cause: Unusable,
    },
    /// Another process is adding to this file.
    #[error(
        "cannot write {}: another tournament is writing it; wait, or name another file",
        line(.0.display())
    )]
    InUse(PathBuf),
    /// The log cannot be resumed with other settings.
    #[error("cannot go on with {}: {differences}. {OTHER_LOG}", line(.path.display()))]
    OtherSettings {
        /// The log.
        path: PathBuf,
        /// How its settings differ.
        differences: Differences,
    },
    /// The log cannot be resumed with fewer games.
    #[error(
        "cannot go on with {}: its --games is {logged}, not {wanted}, and a log can only grow. {OTHER_LOG}",
        line(.path.display())
    )]
    FewerGames {
        /// The log.
        path: PathBuf,
        /// Its number of games.
        logged: u64,
        /// The number that is wanted now.
        wanted: u64,
    },
    /// Lines in UTF-8 would spoil this log.
    #[error("cannot go on with {}: it was saved again as UTF-16; save it as UTF-8", line(.0.display()))]
    Utf16(PathBuf),
    /// Two logs are of different tournaments.
    #[error(
        "cannot merge {}: it is of another tournament than {}: {differences}",
        line(.path.display()), line(.first.display())
    )]
    CannotMerge {
        /// The later log.
        path: PathBuf,
        /// The first log.
        first: PathBuf,
        /// How the later one differs.
        differences: Differences,
    },
    /// None of these files holds any settings.
    #[error("{} Give a log that `grab-cli tournament --out` wrote", each_is_empty(.0))]
    AllEmpty(Vec<PathBuf>),
    /// The game that was asked for is in none of the logs.
    #[error("game {number} is not in the log; the tournament's games are 0 to {last}")]
    NoSuchGame {
        /// Its number.
        number: u64,
        /// The number of the tournament's last game.
        last: u64,
    },
}

fn each_is_empty(paths: &[PathBuf]) -> String {
    let sentences = paths
        .iter()
        .map(|path| format!("{} is empty.", path.display()));
    line(Vec::from_iter(sentences).join(" "))
}

/// What makes a whole file unfit to be read as a log. Lines are numbered from 1.
#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    /// It is some other file.
    #[error(
        "it is not a log in UTF-8, as `grab-cli tournament --out` writes; name another file, or give a game's record to `grab-cli show`"
    )]
    NotLog,
    /// Its robots' parameters change from game to game.
    #[error("it is a tuning's log; the same `grab-cli tune` command prints its outcome")]
    Tuning,
    /// It begins with a game.
    #[error("its first line, which holds the settings, is missing; put it back")]
    NoSettings,
    /// Its settings, in the line with this number, cannot be read.
    #[error("its settings in line {0} are damaged: {1}")]
    DamagedSettings(u64, LineError),
    /// It is in a later version of the format.
    #[error("{}", line(.0))]
    Newer(Invalid),
    /// A log in a later version of the format has been joined to it, at the line with this number.
    #[error("from line {0} on, {cause}", cause = line(.1))]
    NewerFrom(u64, Invalid),
    /// Another tournament's log has been joined to it, at the line with this number.
    #[error("from line {0} on, it is another tournament's log: {1}")]
    OtherTournamentFrom(u64, Differences),
    /// The line with this number is too long to be skipped.
    #[error("from line {0} on, {cause}; remove that line", cause = LineError::TooLong)]
    LongLine(u64),
}

/// Why one line of a log cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    /// It is over the limit.
    #[error("it is over the limit of {} MiB for a line", LINE_LIMIT >> 20)]
    TooLong,
    /// It is not the JSON of a game or of settings.
    #[error("{}", without_line_number(.0))]
    Json(serde_json::Error),
    /// It holds settings that break a limit.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// It holds a game that does not fit the settings.
    #[error(transparent)]
    Game(#[from] ResultError),
}

/// Each line is parsed by itself, so the parser's "line 1" would mislead.
fn without_line_number(error: &serde_json::Error) -> String {
    line(error.to_string().replace(" at line 1 column", " at column"))
}

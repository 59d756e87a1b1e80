//! Records as files.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use grab_game::Game;
use grab_match::{Match, Record, game_of_record};
use grab_play::GameKind;

use super::error::FileError;
use super::kind::{FileKind, read_head};
use super::read::{decode, read_rest};
use super::write::write;
use crate::catalog::is_library;
use crate::{Error, Result};

/// The largest record. The longest game between robots has 16 seats and a million rounds, and this leaves 134 bytes
/// for each of its moves.
pub const RECORD_LIMIT: u64 = 2 << 30;
/// The limit for a file that does not begin as a record does. It is still read, in case a record comes later in it,
/// and to say what is wrong with it.
const UNRECOGNISED_LIMIT: u64 = 32 << 20;

/// Writes a record.
///
/// # Errors
/// As [`write()`] does, and if it is over [`RECORD_LIMIT`], so that it would not open again.
pub fn write_record<G: Game>(path: &Path, record: &Record<G>) -> Result<()> {
    write(path, text_of(path, record)?.as_bytes())
}

/// The text of a record that is to be written at `path`.
pub(super) fn text_of<G: Game>(path: &Path, record: &Record<G>) -> Result<String> {
    let text = record.to_ron();
    if text.len() as u64 > RECORD_LIMIT {
        return Err(FileError::RecordTooLarge {
            path: path.to_owned(),
            limit: RECORD_LIMIT,
        }
        .into());
    }
    Ok(text)
}

/// A record of any game, read as far as the game's name.
#[derive(Clone, Debug)]
pub struct RecordFile {
    path: PathBuf,
    text: String,
    game: GameKind,
}

impl RecordFile {
    /// Reads the file.
    ///
    /// # Errors
    /// If it cannot be read, is no record, or is from a newer version.
    pub fn open(path: &Path) -> Result<Self> {
        let failed = |error: io::Error| Error::io("read", path, &error);
        let file = File::open(path).map_err(failed)?;
        let head = read_head(&file).map_err(failed)?;
        let limit = match FileKind::of_head(&head) {
            Some(FileKind::Record) => RECORD_LIMIT,
            Some(FileKind::Packed) => return Err(FileError::PackedRobot(path.to_owned()).into()),
            Some(FileKind::Backup) => return Err(FileError::Backup(path.to_owned()).into()),
            Some(FileKind::Log) => return Err(FileError::Log(path.to_owned()).into()),
            None if is_library(path) => return Err(FileError::RobotLibrary(path.to_owned()).into()),
            _ => UNRECOGNISED_LIMIT,
        };
        let text = decode(path, read_rest(path, &file, head, limit)?)?;
        let name = game_of_record(&text).map_err(|problem| FileError::BadGame {
            path: path.to_owned(),
            problem,
        })?;
        let game = name.parse().map_err(|unknown| FileError::UnknownGame {
            path: path.to_owned(),
            unknown,
        })?;
        Ok(Self {
            path: path.to_owned(),
            text,
            game,
        })
    }

    /// Its game.
    pub fn game(&self) -> GameKind {
        self.game
    }

    /// Reads the rest and plays it through.
    ///
    /// # Errors
    /// If it is damaged, breaks the rules or is of another game, naming the place.
    pub fn resume<G: Game>(&self) -> Result<Match<G>> {
        let resumed = Record::from_ron(&self.text).and_then(Match::resume);
        Ok(resumed.map_err(|problem| FileError::BadGame {
            path: self.path.clone(),
            problem,
        })?)
    }
}

//! Reading within limits, and writing so that a file is either the old one or the new one, whole.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use grab_game::{Game, Options};
use grab_match::{Match, Record, game_of_record, notation};

use crate::{Error, GameKind, Result, os};

/// The largest record. One of 10,000 countries, 16 seats and 3,000 rounds is about 5 MiB.
pub const RECORD_LIMIT: u64 = 32 << 20;
/// The largest options file, settings file or manifest.
pub const SMALL_LIMIT: u64 = 1 << 20;

/// Reads a whole file of at most `limit` bytes.
///
/// # Errors
/// If it cannot be read or is larger.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let too_large = || {
        Error::file(
            "read",
            path,
            format!("it is over the limit of {} MiB for its kind", limit >> 20),
        )
    };
    let failed = |error: io::Error| Error::io("read", path, &error);
    let file = File::open(path).map_err(failed)?;
    if file.metadata().map_err(failed)?.len() > limit {
        return Err(too_large());
    }
    // A pipe or a device has no length to check first.
    let mut bytes = Vec::new();
    file.take(limit + 1)
        .read_to_end(&mut bytes)
        .map_err(failed)?;
    if bytes.len() as u64 > limit {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}

/// Reads text of at most `limit` bytes, in UTF-8 or UTF-16 and with any line ends.
///
/// # Errors
/// If it cannot be read, is larger, or is not text.
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    notation::decode(read(path, limit)?).map_err(|problem| Error::file("read", path, problem))
}

/// Writes a file, and the folders that lead to it. The new bytes are synced and then renamed into place.
///
/// # Errors
/// If that fails. Any earlier file is untouched then.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let attempt = || {
        // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
        if fs::metadata(path).is_ok_and(|there| !there.is_file()) {
            return fs::write(path, bytes);
        }
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
        fs::create_dir_all(folder)?;
        let create = |path: &Path| File::create_new(path);
        let mut draft = tempfile::Builder::new()
            .prefix(".grab-")
            .make_in(folder, create)?;
        if let Ok(old) = fs::metadata(&path) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file_mut().write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(&path)?;
        os::sync_folder(folder);
        Ok(())
    };
    attempt().map_err(|error| Error::io("write", path, &error))
}

/// Writes a record.
///
/// # Errors
/// As [`write()`] does.
pub fn write_record<G: Game>(path: &Path, record: &Record<G>) -> Result<()> {
    write(path, record.to_ron().as_bytes())
}

/// Reads an options file.
///
/// # Errors
/// If it cannot be read, naming the line of each mistake.
pub fn read_options<O: Options>(path: &Path) -> Result<O> {
    notation::read_options(&read_text(path, SMALL_LIMIT)?)
        .map_err(|problem| Error::file("use", path, problem))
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
        let text = read_text(path, RECORD_LIMIT)?;
        let game = game_of_record(&text)
            .map_err(Error::from)
            .and_then(|name| name.parse());
        Ok(Self {
            path: path.to_owned(),
            text,
            game: game.map_err(|problem| Error::file("open", path, problem))?,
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
        Record::from_ron(&self.text)
            .and_then(Match::resume)
            .map_err(|problem| Error::file("open", &self.path, problem))
    }
}

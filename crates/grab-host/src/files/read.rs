//! Reading a whole file, within a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use grab_game::Options;
use grab_match::notation;

use super::error::FileError;

/// The largest options file, settings file or manifest.
pub const SMALL_LIMIT: u64 = 1 << 20;

/// Reads a whole file of at most `limit` bytes.
///
/// # Errors
/// If it cannot be read or is larger.
pub fn read(path: &Path, limit: u64) -> crate::Result<Vec<u8>> {
    Ok(read_file(path, limit)?)
}

/// [`read()`] with this module's own error.
pub(crate) fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let file = File::open(path).map_err(|error| FileError::io("read", path, &error))?;
    read_rest(path, &file, Vec::new(), limit)
}

/// Adds the rest of an open file to the `bytes` that were read from it already.
pub(super) fn read_rest(
    path: &Path,
    file: &File,
    mut bytes: Vec<u8>,
    limit: u64,
) -> Result<Vec<u8>, FileError> {
    let too_large = || FileError::TooLarge {
        path: path.to_owned(),
        limit,
    };
    let failed = |error: io::Error| FileError::io("read", path, &error);
    if file.metadata().map_err(failed)?.len() > limit {
        return Err(too_large());
    }
    // A pipe or a device has no length to check first.
    let room = limit.saturating_sub(bytes.len() as u64);
    file.take(room + 1)
        .read_to_end(&mut bytes)
        .map_err(failed)?;
    if bytes.len() as u64 > limit {
        return Err(too_large());
    }
    Ok(bytes)
}

/// Reads text of at most `limit` bytes, as [`notation::decode`] takes it.
///
/// # Errors
/// If it cannot be read, is larger, or is not text.
pub fn read_text(path: &Path, limit: u64) -> crate::Result<String> {
    Ok(read_text_file(path, limit)?)
}

/// [`read_text`] with this module's own error.
pub(crate) fn read_text_file(path: &Path, limit: u64) -> Result<String, FileError> {
    decode(path, read_file(path, limit)?)
}

/// The text of the `bytes` that were read from `path`.
pub(super) fn decode(path: &Path, bytes: Vec<u8>) -> Result<String, FileError> {
    notation::decode(bytes).map_err(|problem| FileError::NotText {
        path: path.to_owned(),
        problem,
    })
}

/// Reads an options file.
///
/// # Errors
/// If it cannot be read, naming the line of each mistake.
pub fn read_options<O: Options>(path: &Path) -> crate::Result<O> {
    let text = read_text(path, SMALL_LIMIT)?;
    let options = notation::read_options(&text).map_err(|problem| FileError::BadContent {
        path: path.to_owned(),
        problem,
    })?;
    Ok(options)
}

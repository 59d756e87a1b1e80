//! Reading a whole file, within a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use grab_game::Options;
use grab_match::notation;

use crate::{Error, Result};

/// The largest options file, settings file or manifest.
pub const SMALL_LIMIT: u64 = 1 << 20;

/// Reads a whole file of at most `limit` bytes.
///
/// # Errors
/// If it cannot be read or is larger.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(|error| Error::io("read", path, &error))?;
    read_rest(path, &file, Vec::new(), limit)
}

/// Adds the rest of an open file to the `bytes` that were read from it already.
pub(super) fn read_rest(
    path: &Path,
    file: &File,
    mut bytes: Vec<u8>,
    limit: u64,
) -> Result<Vec<u8>> {
    let too_large = || {
        let cause = format!("it is over the limit of {} MiB for its kind", limit >> 20);
        Error::file("read", path, cause)
    };
    let failed = |error: io::Error| Error::io("read", path, &error);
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
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    notation::decode(read(path, limit)?).map_err(|problem| Error::file("read", path, problem))
}

/// Reads an options file.
///
/// # Errors
/// If it cannot be read, naming the line of each mistake.
pub fn read_options<O: Options>(path: &Path) -> Result<O> {
    notation::read_options(&read_text(path, SMALL_LIMIT)?)
        .map_err(|problem| Error::file("use", path, problem))
}

//! Reading the client's small files, and setting aside those that cannot be used.

use std::fmt;
use std::path::{Path, PathBuf};

use grab_play::platform::PlatformError;
use grab_play::stored;
use serde::de::DeserializeOwned;

use crate::files::FileError;
use crate::{Error, Result, files};

/// Reads a small RON file whose `version` is at most `version`.
pub(super) fn read_versioned<T: DeserializeOwned>(path: &Path, version: u32) -> Result<T> {
    let text = files::read_text(path, files::SMALL_LIMIT)?;
    let path = path.to_owned();
    Ok(stored::read(&text, version).map_err(|problem| FileError::BadContent { path, problem })?)
}

/// The files of a folder whose names have this ending. A folder that is not there has none.
pub(super) fn files_ending_in(folder: &Path, suffix: &str) -> Vec<PathBuf> {
    let Ok(listing) = std::fs::read_dir(folder) else {
        return Vec::new();
    };
    listing
        .flatten()
        .map(|file| file.path())
        .filter(|path| path.to_string_lossy().ends_with(suffix))
        .collect()
}

/// A file that could not be used, and what has become of it.
#[derive(Debug)]
pub struct SetAside {
    reason: PlatformError,
    /// Its new name, or why it could not be moved.
    moved: Result<PathBuf>,
}

impl SetAside {
    /// Moves a file to a name that nothing has yet. `reason` names the file.
    pub(super) fn new(path: &Path, reason: impl Into<PlatformError>) -> Self {
        let aside = (1..)
            .map(|number| path.with_extension(format!("set-aside-{number}.ron")))
            .find(|name| !name.exists())
            .expect("a folder does not hold every name");
        let moved = files::rename(path, &aside).map_err(|error| Error::io("rename", path, &error));
        Self {
            reason: reason.into(),
            moved: moved.map(|()| aside),
        }
    }

    /// Whether the file still has its name, which must then not be written to.
    pub(super) fn is_in_the_way(&self) -> bool {
        self.moved.is_err()
    }
}

impl std::error::Error for SetAside {}

impl fmt::Display for SetAside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = grab_play::words::sentence(&self.reason);
        match &self.moved {
            Ok(aside) => write!(f, "{reason} It has been kept as {}.", aside.display()),
            Err(error) => write!(
                f,
                "{reason} It could not be moved ({error}), so it is left as it is."
            ),
        }
    }
}

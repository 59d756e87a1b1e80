//! The one error type: a sentence for the user.

use std::fmt::Display;
use std::io;
use std::path::Path;

use grab_game::Invalid;
use grab_game::text::plain;
use grab_play::games::UnknownGame;

/// What went wrong and how to mend it, as one line of plain text without a capital or a full stop.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// A result whose error is for the user.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// An error with this message.
    pub fn new(message: impl Display) -> Self {
        Self(plain(&message.to_string(), 2000))
    }

    /// An error that reads "cannot `verb` `path`: `cause`".
    pub fn file(verb: &str, path: &Path, cause: impl Display) -> Self {
        Self::new(format!("cannot {verb} {}: {cause}", path.display()))
    }

    /// [`Error::file`] for an error from the system, with the cure for the usual ones.
    pub fn io(verb: &str, path: &Path, error: &io::Error) -> Self {
        let cause = match error.kind() {
            io::ErrorKind::NotFound => "there is no such file or folder; check the path",
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                "the disk is full; free some space"
            }
            io::ErrorKind::ReadOnlyFilesystem => "the disk is read-only; choose another folder",
            io::ErrorKind::PermissionDenied => {
                "permission is denied; change its permissions or choose another"
            }
            io::ErrorKind::IsADirectory => "it is a folder; name a file",
            _ => return Self::file(verb, path, error),
        };
        Self::file(verb, path, cause)
    }
}

impl From<Invalid> for Error {
    fn from(invalid: Invalid) -> Self {
        Self::new(invalid)
    }
}

impl From<UnknownGame> for Error {
    fn from(unknown: UnknownGame) -> Self {
        Self::new(unknown)
    }
}

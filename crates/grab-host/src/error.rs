//! The error that this crate's functions return. It wraps the error of one module, which has the wording.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use grab_game::Invalid;
use grab_game::text::plain;
use grab_play::games::UnknownGame;

use crate::args::FlagError;
use crate::build::BuildError;
use crate::catalog::{CatalogError, ManifestError};
use crate::files::FileError;
use crate::install::InstallError;
use crate::os::SystemError;
use crate::pack::PackError;
use crate::process::Trouble;

/// The most characters of a message.
const MESSAGE_LENGTH: usize = 2000;

/// What went wrong and how to mend it. It is shown as one line of plain text without a capital or a full stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Cause);

/// A result whose error is for the user.
pub type Result<T> = std::result::Result<T, Error>;

/// Declares `Cause` with a variant for each of these errors, and lets `?` turn each of them into an [`Error`].
/// They are boxed to keep every `Result` small.
macro_rules! causes {
    ($($variant:ident($error:ty),)+) => {
        #[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
        enum Cause {

            $(
                #[error(transparent)]
                $variant(Box<$error>),
            )+
        }

        $(
            impl From<$error> for Error {
                fn from(error: $error) -> Self {
                    Self(Cause::$variant(Box::new(error)))
                }
            }
        )+
    };
}

causes! {
    Build(BuildError),
    Catalog(CatalogError),
    File(FileError),
    Flag(FlagError),
    Install(InstallError),
    Invalid(Invalid),
    Manifest(ManifestError),
    Pack(PackError),
    System(SystemError),
    Trouble(Trouble),
    UnknownGame(UnknownGame),
}

impl Error {
    /// The system's error when Grab tried to do `verb` with `path`, with the cure for the usual ones.
    pub fn io(verb: &str, path: &Path, error: &io::Error) -> Self {
        FileError::io(verb, path, error).into()
    }
}

impl Display for Error {
    /// Paths and names come from users and robots, so no control character of theirs is let through.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&plain(&self.0.to_string(), MESSAGE_LENGTH))
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrapped_error_is_shown_as_one_plain_line() {
        let missing = io::ErrorKind::NotFound.into();
        let error = Error::io("read", Path::new("a\nb\u{1b}[2J"), &missing);
        assert_eq!(
            error.to_string(),
            "cannot read a b\u{fffd}[2J: there is no such file or folder; check the path"
        );
    }
}

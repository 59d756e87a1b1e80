//! Files in SGF, the format in which the public servers keep games of Dots.

use std::path::Path;

use grab_play::games::dots::sgf::{EXTENSION, Imported, MAX_BYTES, Omission, read};

use super::kind::FileKind;
use crate::Error;

/// Whether a file is to be read as SGF: by its first bytes, or by its name if they do not tell.
pub fn is_sgf(path: &Path) -> bool {
    // Looking into a pipe would use up its bytes.
    if path.is_file() {
        match FileKind::of_file(path) {
            Ok(Some(FileKind::Sgf)) => return true,
            Ok(Some(FileKind::Record)) => return false,
            _ => {}
        }
    }
    has_extension(path)
}

/// Whether a path ends in `.sgf`, in any case.
pub(super) fn has_extension(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

/// Reads the SGF file at a path.
///
/// # Errors
/// If it cannot be read, or as [`read`] does.
pub fn open(path: &Path) -> crate::Result<Imported> {
    read(&super::read::read(path, MAX_BYTES as u64)?)
        .map_err(|problem| Error::file("open", path, problem))
}

/// What an SGF file holds that a game read from it does not, if anything, as the subject of a sentence.
pub(super) fn unread_part(path: &Path) -> Option<&'static str> {
    let Ok(imported) = open(path) else {
        return Some("a game that Grab cannot open");
    };
    if imported.refused.is_some() {
        return Some("its later moves, which cannot be played,");
    }
    Some(match imported.omissions.first()? {
        Omission::Variations => "its variations",
        Omission::FurtherGames => "its further games",
        _ => "the letters in it that cannot be read",
    })
}

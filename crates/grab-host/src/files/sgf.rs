//! Files in SGF, the format in which the public servers keep games of Dots.

use std::path::Path;

use grab_play::games::dots::sgf::{EXTENSION, Imported, MAX_BYTES, Omission, read};

use super::error::{FileError, UnreadPart};
use super::kind::FileKind;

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
    let bytes = super::read::read(path, MAX_BYTES as u64)?;
    Ok(read(&bytes).map_err(|problem| FileError::BadGame {
        path: path.to_owned(),
        problem,
    })?)
}

/// What an SGF file holds that a game read from it does not, if anything.
pub(super) fn unread_part(path: &Path) -> Option<UnreadPart> {
    let Ok(imported) = open(path) else {
        return Some(UnreadPart::Everything);
    };
    if imported.refused.is_some() {
        return Some(UnreadPart::LaterMoves);
    }
    Some(match imported.omissions.first()? {
        Omission::Variations => UnreadPart::Variations,
        Omission::FurtherGames => UnreadPart::FurtherGames,
        _ => UnreadPart::Letters,
    })
}

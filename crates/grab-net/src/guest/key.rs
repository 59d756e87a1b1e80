//! The private key by which a host knows a guest again.
//!
//! There is one for each game and name, in a file that a running guest keeps locked. So a guest that is started again
//! finds its own key, and two that run at once from one home never share one.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use data_encoding::HEXLOWER;
use grab_game::text::fold;
use grab_host::Home;
use sha2::{Digest, Sha256};

use crate::code::{GameId, Key};
use crate::secrets;
use crate::system::{SystemError, random};

/// The most guests of one name in one game from one home.
const NAMESAKES: usize = 64;

/// Why a guest has no key that outlives it.
#[derive(Debug, thiserror::Error)]
pub(super) enum KeyError {
    #[error(transparent)]
    System(#[from] SystemError),
    #[error(transparent)]
    File(#[from] grab_host::Error),
}

/// A key, and its file if it has one.
pub(super) struct GuestKey {
    pub key: Key,
    /// Whether the file outlives this guest, because it may hold a seat.
    pub is_kept: bool,
    file: Option<(PathBuf, File)>,
}

impl GuestKey {
    /// A key that is lost with this process.
    pub(super) fn unsaved() -> Result<Self, SystemError> {
        Ok(Self {
            key: random()?,
            is_kept: false,
            file: None,
        })
    }

    /// The key that a guest of this name left in this game, or else a new one.
    pub(super) fn take(home: &Home, game: &GameId, name: &str) -> Result<Self, KeyError> {
        let folder = secrets::folder(home).join("keys");
        let stem = format!(
            "{}-{}",
            HEXLOWER.encode(game),
            HEXLOWER.encode(&Sha256::digest(fold(name))[..8])
        );
        let paths = Vec::from_iter(
            (1..=NAMESAKES).map(|number| folder.join(format!("{stem}-{number}.key"))),
        );
        if let Some(left) = paths.iter().find_map(|path| Self::reopen(path)) {
            return Ok(left);
        }
        let key = random()?;
        let file = create(&folder, &paths, &key)
            .map_err(|error| grab_host::Error::io("write to", &folder, &error))?;
        Ok(Self {
            key,
            is_kept: false,
            file: Some(file),
        })
    }

    fn reopen(path: &Path) -> Option<Self> {
        let mut file = File::options().read(true).write(true).open(path).ok()?;
        let mut key = Key::default();
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            return None;
        }
        file.read_exact(&mut key).ok()?;
        Some(Self {
            key,
            is_kept: true,
            file: Some((path.to_owned(), file)),
        })
    }
}

/// Writes a key under the first of these names that is free. It is locked before it can be seen, and replaces no other
/// guest's key, which is why this is not `files::write_private`.
fn create(folder: &Path, paths: &[PathBuf], key: &Key) -> io::Result<(PathBuf, File)> {
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new()
        .prefix(".grab-")
        .tempfile_in(folder)?;
    draft.write_all(key)?;
    draft.as_file().sync_all()?;
    let _ = draft.as_file().try_lock();
    for path in paths {
        match draft.persist_noclobber(path) {
            Ok(file) => return Ok((path.clone(), file)),
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => draft = taken.file,
            Err(failed) => return Err(failed.error),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

impl Drop for GuestKey {
    fn drop(&mut self) {
        if !self.is_kept
            && let Some((path, _)) = &self.file
        {
            let _ = fs::remove_file(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_goes_only_to_its_own_name_and_game_and_to_one_guest_at_a_time() {
        let folder = tempfile::tempdir().unwrap();
        let take =
            |game, name| GuestKey::take(&Home::at(folder.path()), &[game; 16], name).unwrap();
        let mut first = take(1, "Ola");
        let key = first.key;
        assert_ne!(take(1, "Ola").key, key);
        first.is_kept = true;
        drop(first);
        assert_ne!(take(1, "Jan").key, key);
        assert_ne!(take(2, "Ola").key, key);
        assert_eq!(take(1, "OLA").key, key);
        assert_eq!(
            fs::read_dir(folder.path().join("network/keys"))
                .unwrap()
                .count(),
            1
        );
    }
}

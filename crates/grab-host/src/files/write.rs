//! Writing a file so that it is either the old one or the new one, whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::{Error, Result, os};

/// The start of the name under which a file is written before it takes its place.
const DRAFT_PREFIX: &str = ".grab-";
/// How long to wait between tries, in milliseconds, for another program to let go of a file.
const PAUSES: [u64; 9] = [5, 10, 20, 50, 100, 200, 400, 800, 1600];

/// Who may read a file.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Readers {
    /// Whoever could read the file that it replaces, or can read any new file.
    Usual,
    Owner,
}

/// Writes a file, and the folders that lead to it. The new bytes are synced and then renamed into place.
///
/// # Errors
/// If that fails. Any earlier file is untouched then.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes, Readers::Usual).map_err(|error| Error::io("write", path, &error))
}

/// Writes a file as [`write()`] does, but so that only its owner may read it.
///
/// # Errors
/// As [`write()`] does.
pub fn write_private(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes, Readers::Owner).map_err(|error| Error::io("write", path, &error))
}

/// Renames a file or a folder. On Windows, where a virus scanner or an indexer that has it open prevents that, this
/// keeps trying for three seconds.
///
/// # Errors
/// As [`fs::rename`] does.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry_while(is_held_open, || fs::rename(from, to))
}

fn replace(path: &Path, bytes: &[u8], readers: Readers) -> io::Result<()> {
    let Some(path) = file_to_replace(path)? else {
        return fs::write(path, bytes);
    };
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;

    let mut builder = tempfile::Builder::new();
    builder.prefix(DRAFT_PREFIX);
    let mut draft = builder.make_in(folder, |draft| create(draft, readers))?;
    if readers == Readers::Usual
        && let Ok(old) = fs::metadata(&path)
    {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;

    let mut draft = draft.into_temp_path();
    rename(&draft, &path)?;
    draft.disable_cleanup(true);
    os::sync_folder(folder);
    Ok(())
}

/// The file that writing to `path` makes or replaces, with links followed. It is `None` for what can only be written
/// into: a device or a pipe, such as `/dev/stdout`, or a link to a file that has no name yet or any more.
pub(super) fn file_to_replace(path: &Path) -> io::Result<Option<PathBuf>> {
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return Ok(None);
    }
    match fs::canonicalize(path) {
        Ok(file) => Ok(Some(file)),
        Err(_) if path.is_symlink() => Ok(None),
        Err(_) => std::path::absolute(path).map(Some),
    }
}

/// Checks that [`write()`] could make a file in a folder, which need not exist yet. It leaves nothing behind.
pub(super) fn probe_folder(folder: &Path) -> io::Result<()> {
    let existing = folder.ancestors().find(|folder| folder.exists());
    tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(existing.unwrap_or(folder), |draft| File::create_new(draft))?;
    Ok(())
}

/// Makes a new file. On Windows it has its folder's access rights, which in a user's profile keep others out.
fn create(
    path: &Path,
    #[cfg_attr(not(unix), expect(unused))] readers: Readers,
) -> io::Result<File> {
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    if readers == Readers::Owner {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    options.open(path)
}

/// Whether an error is one that Windows gives while another program has the file open.
fn is_held_open(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    cfg!(windows)
        && matches!(
            error.raw_os_error(),
            Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION)
        )
}

fn retry_while(
    is_temporary: fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> io::Result<()>,
) -> io::Result<()> {
    for pause in PAUSES {
        match attempt() {
            Err(error) if is_temporary(&error) => std::thread::sleep(Duration::from_millis(pause)),
            result => return result,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_failure_that_is_temporary_is_tried_again() {
        let is_busy = |error: &io::Error| error.kind() == io::ErrorKind::ResourceBusy;
        let mut results = vec![
            Ok(()),
            Err(io::ErrorKind::NotFound.into()),
            Err(io::ErrorKind::ResourceBusy.into()),
            Err(io::ErrorKind::ResourceBusy.into()),
        ];
        let result = retry_while(is_busy, || results.pop().unwrap());
        assert_eq!(result.unwrap_err().kind(), io::ErrorKind::NotFound);
        assert_eq!(results.len(), 1);
    }

    #[cfg(windows)]
    #[test]
    fn a_file_that_a_scanner_holds_for_a_moment_is_replaced() {
        use std::os::windows::fs::OpenOptionsExt;

        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.ron");
        write(&path, b"old").unwrap();
        let held = File::options()
            .read(true)
            .share_mode(1)
            .open(&path)
            .unwrap();
        let scanner = std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(100));
            drop(held);
        });
        write(&path, b"new").unwrap();
        scanner.join().unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_whether_or_not_its_file_exists() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        std::os::unix::fs::symlink("file", &link).unwrap();
        for bytes in [b"new", b"old"] {
            write(&link, bytes).unwrap();
            assert!(link.is_symlink());
            assert_eq!(fs::read(folder.path().join("file")).unwrap(), bytes);
        }
    }

    #[cfg(unix)]
    #[test]
    fn permissions_are_kept_unless_the_file_is_private() {
        use std::os::unix::fs::PermissionsExt;

        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let mode = || fs::metadata(&path).unwrap().permissions().mode() & 0o777;
        write(&path, b"").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o754)).unwrap();
        write(&path, b"public").unwrap();
        assert_eq!(mode(), 0o754);
        write_private(&path, b"secret").unwrap();
        assert_eq!(mode(), 0o600);
    }
}

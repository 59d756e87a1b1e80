//! Opens a log so that no second tournament can write it, while anyone can still read it.

use std::fs::File;
use std::io;
use std::path::Path;

/// Opens or makes a file for reading and writing. `None` if another tournament has it.
#[cfg(not(windows))]
pub(super) fn open_as_only_writer(path: &Path) -> io::Result<Option<File>> {
    let file = File::options()
        .read(true)
        .append(true)
        .create(true)
        .open(path)?;
    // The lock is advisory, so it does not stop readers.
    match file.try_lock() {
        Err(std::fs::TryLockError::WouldBlock) => Ok(None),
        // Some file systems of clusters have no locks, which is no reason to refuse them.
        Ok(()) | Err(std::fs::TryLockError::Error(_)) => Ok(Some(file)),
    }
}

/// Opens or makes a file for reading and writing. `None` if another tournament has it.
#[cfg(windows)]
pub(super) fn open_as_only_writer(path: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    // A lock would keep readers out too, so the file is opened in a mode that admits only them. It is not opened for
    // appending, because it could then not be shortened.
    let opened = File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .share_mode(FILE_SHARE_READ)
        .open(path);
    match opened {
        Ok(file) => Ok(Some(file)),
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        Err(error) => Err(error),
    }
}

//! A private folder for one robot's process: its copy of a library, and what it prints.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{fs, io, thread};

use grab_game::text::plain;

use super::trouble::Trouble;
use crate::{Home, os};

/// Where scratch folders are made: the system's temporary folder, unless no library can be loaded from there.
static PARENT: LazyLock<PathBuf> = LazyLock::new(|| {
    let temporary = std::env::temp_dir();
    let temporary = std::path::absolute(&temporary).unwrap_or(temporary);
    match Home::find() {
        Ok(home) if os::forbids_code(&temporary) => {
            let folder = home.path().join("tmp");
            let _ = fs::create_dir_all(&folder);
            folder
        }
        _ => temporary,
    }
});

/// A folder that is removed when this value is dropped.
#[derive(Debug)]
pub(super) struct Scratch(PathBuf);

impl Scratch {
    /// Chooses a name that nobody can guess. The folder is made later, once something is sure to remove it.
    pub(super) fn choose() -> io::Result<Self> {
        let number = getrandom::u64().map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self(PARENT.join(format!("grab-robot-{number:016x}"))))
    }

    pub(super) fn create(&self) -> io::Result<()> {
        #[cfg_attr(
            windows,
            expect(unused_mut, reason = "each user has a temporary folder there")
        )]
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.create(&self.0)?;
        check_room(&self.0)
    }

    pub(super) fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

/// Tries what any robot may need: to write to a scratch folder, and to start a thread. If that fails, a robot's
/// failure at that moment says nothing about the robot.
///
/// # Errors
/// With whatever the machine refused.
pub fn check_machine(scratch: &Path) -> io::Result<()> {
    check_room(scratch)?;
    let _ = thread::Builder::new().spawn(|| {})?.join();
    Ok(())
}

fn check_room(scratch: &Path) -> io::Result<()> {
    let path = scratch.join("room");
    let written = fs::write(&path, [0; 256]);
    let _ = fs::remove_file(path);
    written
}

impl From<io::Error> for Trouble {
    /// Of all that running a robot takes, only its scratch folder can give an error about files.
    fn from(error: io::Error) -> Self {
        use io::ErrorKind::{
            FileTooLarge, NotADirectory, NotFound, PermissionDenied, QuotaExceeded,
            ReadOnlyFilesystem, StorageFull,
        };
        let cause = error.to_string();
        match error.kind() {
            FileTooLarge | NotADirectory | NotFound | PermissionDenied | QuotaExceeded
            | ReadOnlyFilesystem | StorageFull => {
                let folder = plain(&PARENT.to_string_lossy(), 400);
                Self::Scratch { folder, cause }
            }
            _ => Self::Resources { cause },
        }
    }
}

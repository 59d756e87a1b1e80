//! One file of a build, and how to tell whether it has changed.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sha2::{Digest, Sha256};

use super::select::is_code;
use super::walk::{is_out_of_reach, is_tool_folder};
use super::{hash, short_hex};
use crate::{Error, Result};

/// What the file system says of a file. It is quick to get, and differs after every write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// A copy that keeps its original's times still changes one of these.
    #[cfg(unix)]
    inode_and_change: (u64, i64, i64),
    #[cfg(not(unix))]
    created: Option<SystemTime>,
}

impl Stamp {
    /// `None` if the file is not there.
    pub fn of(path: &Path) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;

        let file = fs::metadata(path).ok()?;
        Some(Self {
            length: file.len(),
            modified: file.modified().ok(),
            #[cfg(unix)]
            inode_and_change: (file.ino(), file.ctime(), file.ctime_nsec()),
            #[cfg(not(unix))]
            created: file.created().ok(),
        })
    }

    pub(super) fn length(self) -> u64 {
        self.length
    }
}

/// A file of a build as it was when the build was read. A folder of packages counts as the list of their names.
#[derive(Clone, Debug)]
pub struct BuildFile {
    /// Where it is.
    pub path: PathBuf,
    /// Its stamp then.
    pub stamp: Option<Stamp>,
    pub(super) digest: String,
}

impl BuildFile {
    /// `None` if there is nothing to read.
    pub(super) fn read(path: PathBuf) -> Result<Option<Self>> {
        // The stamp comes first, so that a write in between shows as a change later.
        let stamp = Stamp::of(&path);
        Ok(digest(&path)?.map(|digest| Self {
            path,
            stamp,
            digest,
        }))
    }

    /// Whether it holds what it held then.
    ///
    /// # Errors
    /// If the machine fails to read it.
    pub fn has_same_contents(&self) -> Result<bool> {
        Ok(digest(&self.path)?.as_ref() == Some(&self.digest))
    }

    /// Whether its name says that it is a program or a part of one.
    pub fn is_code(&self) -> bool {
        is_code(&self.path)
    }
}

/// A hash of a file's bytes or of the names in a folder. `None` if there is nothing to read.
pub(crate) fn digest(path: &Path) -> Result<Option<String>> {
    let digest = if path.is_dir() {
        digest_of_names(path)
    } else {
        digest_of_bytes(path)
    };
    match digest {
        Ok(digest) => Ok(Some(digest)),
        Err(error) if is_out_of_reach(&error) || error.kind() == io::ErrorKind::NotADirectory => {
            Ok(None)
        }
        Err(error) => Err(Error::io("read", path, &error)),
    }
}

fn digest_of_bytes(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    let mut hasher = Sha256::new();
    let mut buffer = vec![0; 64 << 10];
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(short_hex(&hasher.finalize())),
            length => hasher.update(&buffer[..length]),
        }
    }
}

fn digest_of_names(folder: &Path) -> io::Result<String> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') && !is_tool_folder(&entry.path()) {
            names.push(name);
        }
    }
    names.sort();
    Ok(hash(names.join("/").as_bytes()))
}

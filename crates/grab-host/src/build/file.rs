//! One file of a build, and how to tell whether it has changed.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sha2::{Digest, Sha256};

use super::hash::{hash, short_hex};
use super::select::is_code;
use super::walk::{is_out_of_reach, is_tool_file, is_tool_folder};

use crate::{Error, Result};

/// What tells, without reading a file, whether it has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stamp {
    /// What the file system says of a file.
    File {
        /// Its size in bytes.
        length: u64,
        /// When it was last written.
        modified: Option<SystemTime>,
        /// On Unix, its inode's number and the time of the inode's last change. These change even if the file is
        /// replaced by a copy with the same size and times.
        inode: Option<(u64, i64, i64)>,
    },
    /// The code files in a folder.
    CodeFiles(BTreeSet<PathBuf>),
    /// There is no such file.
    Missing,
}

impl Stamp {
    pub(crate) fn of_file(path: &Path) -> Self {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;

        let Ok(file) = fs::metadata(path) else {
            return Self::Missing;
        };
        Self::File {
            length: file.len(),
            modified: file.modified().ok(),
            #[cfg(unix)]
            inode: Some((file.ino(), file.ctime(), file.ctime_nsec())),
            #[cfg(not(unix))]
            inode: None,
        }
    }

    fn of_code_in(folder: &Path) -> Self {
        let Ok(entries) = fs::read_dir(folder) else {
            return Self::Missing;
        };
        let paths = entries.flatten().map(|entry| entry.path());
        Self::CodeFiles(
            paths
                .filter(|path| is_code(path) && !is_tool_file(path))
                .collect(),
        )
    }
}

/// A part of a build, as it was when the build was read: a file, the names in a folder of packages, or the list of the
/// code files in a folder. The list counts because a program may import every file that it finds.
#[derive(Clone, Debug)]
pub struct BuildFile {
    /// Where it is.
    pub path: PathBuf,
    /// Its stamp then.
    pub stamp: Stamp,
    /// `None` for a list of code files.
    pub(super) digest: Option<String>,
}

impl BuildFile {
    /// `None` if there is nothing to read.
    pub(super) fn read(path: PathBuf) -> Result<Option<Self>> {
        // The stamp comes first, so that a write in between shows as a change later.
        let stamp = Stamp::of_file(&path);
        let Some(digest) = digest(&path)? else {
            return Ok(None);
        };
        Ok(Some(Self {
            path,
            stamp,
            digest: Some(digest),
        }))
    }

    pub(super) fn list_of_code(folder: &Path) -> Self {
        Self {
            path: folder.to_owned(),
            stamp: Stamp::of_code_in(folder),
            digest: None,
        }
    }

    /// Whether it is the list of the code files in a folder.
    pub fn is_list(&self) -> bool {
        self.digest.is_none()
    }

    /// Its stamp as it is now.
    pub fn stamp_now(&self) -> Stamp {
        if self.is_list() {
            Stamp::of_code_in(&self.path)
        } else {
            Stamp::of_file(&self.path)
        }
    }

    /// Whether it holds what it held then.
    ///
    /// # Errors
    /// If the machine fails to read it.
    pub fn has_same_contents(&self) -> Result<bool> {
        if self.is_list() {
            return Ok(self.stamp_now() == self.stamp);
        }
        Ok(digest(&self.path)? == self.digest)
    }

    /// The file to name if this has changed. For a list, that is one which has come or gone.
    pub fn changed_path(&self) -> PathBuf {
        if let (Stamp::CodeFiles(then), Stamp::CodeFiles(now)) = (&self.stamp, &self.stamp_now())
            && let Some(path) = then.symmetric_difference(now).next()
        {
            return path.clone();
        }
        self.path.clone()
    }

    /// When it was last written, if it is a file.
    pub fn modified(&self) -> Option<SystemTime> {
        match self.stamp {
            Stamp::File { modified, .. } => modified,
            _ => None,
        }
    }

    /// Whether it is a program or a part of one.
    pub fn is_code(&self) -> bool {
        self.is_list() || is_code(&self.path)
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

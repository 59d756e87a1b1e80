//! One file of a build, and how to tell whether it has changed.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sha2::{Digest, Sha256};

use super::hash::{hash, short_hex};
use super::select::{is_code, is_no_input};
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
    /// The code files in a folder, or its other files.
    List(BTreeSet<PathBuf>),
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

    fn of_list(folder: &Path, is_of_code: bool) -> Self {
        let Ok(entries) = fs::read_dir(folder) else {
            return Self::Missing;
        };
        let is_file = |entry: &fs::DirEntry| entry.file_type().is_ok_and(|it| !it.is_dir());
        let paths = entries.flatten().filter(is_file).map(|entry| entry.path());
        let is_listed = |path: &PathBuf| is_code(path) == is_of_code && !is_tool_file(path);
        Self::List(paths.filter(is_listed).collect())
    }
}

/// A part of a build, as it was when the build was read: a file, the names in a folder of packages, or a list of the
/// files in a folder. Lists count because a program may read every file that it finds.
#[derive(Clone, Debug)]
pub struct BuildFile {
    /// Where it is.
    pub path: PathBuf,
    /// Its stamp then.
    pub stamp: Stamp,
    pub(super) contents: Contents,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Contents {
    /// That of a file, or of the names in a folder of packages.
    Digest(String),
    CodeList,
    DataList,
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
            contents: Contents::Digest(digest),
        }))
    }

    pub(super) fn list_of_code(folder: &Path) -> Self {
        Self {
            path: folder.to_owned(),
            stamp: Stamp::of_list(folder, true),
            contents: Contents::CodeList,
        }
    }

    pub(super) fn list_of_data(folder: &Path) -> Self {
        Self {
            path: folder.to_owned(),
            stamp: Stamp::of_list(folder, false),
            contents: Contents::DataList,
        }
    }

    /// Whether it is a list of the files in a folder.
    pub fn is_list(&self) -> bool {
        !matches!(self.contents, Contents::Digest(_))
    }

    /// Whether both stand for the same file, or for the same list.
    pub fn is_same_part(&self, other: &Self) -> bool {
        self.path == other.path && self.is_code() == other.is_code()
    }

    /// Its stamp as it is now.
    pub fn stamp_now(&self) -> Stamp {
        if self.is_list() {
            Stamp::of_list(&self.path, self.is_code())
        } else {
            Stamp::of_file(&self.path)
        }
    }

    /// Whether it holds what it held then.
    ///
    /// # Errors
    /// If the machine fails to read it.
    pub fn has_same_contents(&self) -> Result<bool> {
        Ok(match &self.contents {
            Contents::Digest(then) => digest(&self.path)?.as_ref() == Some(then),
            Contents::CodeList => self.stamp_now() == self.stamp,
            Contents::DataList => self.change_in_list().is_none(),
        })
    }

    /// The file to name if this has changed. For a list, that is one which has come or gone.
    pub fn changed_path(&self) -> PathBuf {
        self.change_in_list().unwrap_or_else(|| self.path.clone())
    }

    /// Code that has come or gone, or new data that could be the robot's input. Data that was there is watched by itself.
    fn change_in_list(&self) -> Option<PathBuf> {
        let (Stamp::List(then), Stamp::List(now)) = (&self.stamp, &self.stamp_now()) else {
            return None;
        };
        if self.is_code() {
            return then.symmetric_difference(now).next().cloned();
        }
        let is_input = |path: &&PathBuf| path.exists() && !is_no_input(path, &self.path);
        now.difference(then).find(is_input).cloned()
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
        match self.contents {
            Contents::Digest(_) => is_code(&self.path),
            Contents::CodeList => true,
            Contents::DataList => false,
        }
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

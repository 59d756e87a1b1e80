//! One file or folder in the robots folder, and how it is taken out without losing anything.

use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use super::receipt::Receipt;
use crate::build::{is_tool_folder, name_below};
use crate::catalog::is_library;
use crate::{Error, Home, Result, RobotInfo, files};

/// Where things go that are taken out of the robots folder and cannot be made again.
const SET_ASIDE: &str = "removed-robots";

/// The name of the file or folder that a robot of the robots folder is in.
pub(super) fn entry_of(robot: &RobotInfo, robots: &Path) -> Option<String> {
    let below = robot.path.as_ref()?.strip_prefix(robots).ok()?;
    Some(below.iter().next()?.to_string_lossy().into_owned())
}

/// An entry's own name, and that of its data folder if it is a library.
pub(super) fn parts_of(entry: &str) -> Vec<PathBuf> {
    let entry = PathBuf::from(entry);
    if is_library(&entry) {
        vec![entry.with_extension("data"), entry]
    } else {
        vec![entry]
    }
}

/// Whether anything has this path, be it only a broken link.
pub(super) fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// An entry that has been moved out of the robots folder, into one of its own under [`SET_ASIDE`].
pub(super) struct TakenOut {
    folder: PathBuf,
    entry: String,
    receipt: Option<Receipt>,
}

impl TakenOut {
    pub(super) fn new(home: &Home, entry: &str, receipt: Option<Receipt>) -> Result<Self> {
        let robots = home.robots();
        // The robots folder may be a link to another disk, and a rename cannot leave its disk.
        let is_link = robots.is_symlink();
        let parent = if is_link {
            robots.join(format!(".{SET_ASIDE}"))
        } else {
            home.path().join(SET_ASIDE)
        };
        let mut names = (1..).map(|number| parent.join(format!("{entry}-{number}")));
        let folder = names
            .find(|folder| !is_taken(folder))
            .expect("the numbers have no end");
        fs::create_dir_all(&folder).map_err(|error| Error::io("write", &folder, &error))?;
        let taken = Self {
            folder,
            entry: entry.to_owned(),
            receipt,
        };
        if let Err(error) = move_parts(entry, &robots, &taken.folder) {
            taken.put_back(&robots);
            return Err(error);
        }
        Ok(taken)
    }

    pub(super) fn put_back(self, robots: &Path) {
        let _ = move_parts(&self.entry, &self.folder, robots);
        remove_empty_folders(&self.folder);
    }

    /// Deletes what was installed and has not changed since. Returns the folder if anything else is left in it.
    ///
    /// `successor` is the folder of the same robot's new build. It takes over the files that came later, since those
    /// are what the robot has learnt.
    pub(super) fn dispose(self, successor: Option<&Path>) -> Option<PathBuf> {
        if let Some(receipt) = &self.receipt {
            self.delete_installed(receipt);
            if let Some(successor) = successor.filter(|folder| folder.is_dir()) {
                self.move_new_files(receipt, successor);
            }
            remove_empty_folders(&self.folder);
        }
        if self.folder.exists() {
            return Some(self.folder);
        }
        if let Some(parent) = self.folder.parent() {
            let _ = fs::remove_dir(parent);
        }
        None
    }

    fn delete_installed(&self, receipt: &Receipt) {
        for name in receipt.files.keys() {
            let path = self.folder.join(name);
            if receipt.is_unchanged(name, &path) {
                let _ = fs::remove_file(path);
            }
        }
        for name in &receipt.environments {
            let _ = fs::remove_dir_all(self.folder.join(name));
        }
        let inner = WalkDir::new(&self.folder).into_iter().flatten();
        for cache in Vec::from_iter(inner.filter(|entry| entry.file_name() == "__pycache__")) {
            let _ = fs::remove_dir_all(cache.path());
        }
    }

    /// Moves the files that the robot has written since it was installed into the folder of its new build.
    fn move_new_files(&self, receipt: &Receipt, successor: &Path) {
        let old = self.folder.join(&self.entry);
        let inner = WalkDir::new(&old)
            .min_depth(1)
            .into_iter()
            .filter_entry(|entry| !is_tool_folder(entry.path()));
        for file in Vec::from_iter(inner.flatten().filter(|entry| !entry.file_type().is_dir())) {
            let was_installed = receipt
                .files
                .contains_key(&name_below(&self.folder, file.path()));
            let to = successor.join(name_below(&old, file.path()));
            if !was_installed && !is_taken(&to) {
                let _ = move_file(file.path(), &to);
            }
        }
    }
}

/// Moves an entry from one folder to another. A library comes last, so that it is never there without its data.
pub(super) fn move_parts(entry: &str, from: &Path, to: &Path) -> Result<()> {
    for part in parts_of(entry) {
        let path = from.join(&part);
        if is_taken(&path) {
            files::rename(&path, &to.join(&part))
                .map_err(|error| Error::io("move", &path, &error))?;
        }
    }
    Ok(())
}

fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    if let Some(folder) = to.parent() {
        fs::create_dir_all(folder)?;
    }
    files::rename(from, to)
}

fn remove_empty_folders(folder: &Path) {
    for entry in WalkDir::new(folder)
        .contents_first(true)
        .into_iter()
        .flatten()
    {
        if entry.file_type().is_dir() {
            let _ = fs::remove_dir(entry.path());
        }
    }
}

//! Copies a robot's files into a draft of the robots folder, and writes down what was copied.

use std::path::{Component, Path};
use std::{fs, io};

use walkdir::WalkDir;

use super::receipt::Receipt;
use crate::build::{Found, digest, name_below, walk};
use crate::{Error, Result, os};

/// Fills a draft folder and its receipt.
pub(super) struct Copier<'a> {
    pub(super) draft: &'a Path,
    pub(super) receipt: &'a mut Receipt,
}

impl Copier<'_> {
    /// Copies a file with its permissions, since a script must stay executable.
    pub(super) fn copy_file(&mut self, from: &Path, name: &str) -> Result<()> {
        let to = self.draft.join(name);
        make_parent(&to)
            .and_then(|()| fs::copy(from, &to))
            .map_err(|error| Error::io("copy", from, &error))?;
        self.add_to_receipt(name)
    }

    /// Writes a file, in the place of any copy.
    pub(super) fn write_text(&mut self, text: &str, name: &str) -> Result<()> {
        self.write_bytes(text.as_bytes(), name)
    }

    /// As [`write_text`](Self::write_text), for any contents.
    pub(super) fn write_bytes(&mut self, bytes: &[u8], name: &str) -> Result<()> {
        let to = self.draft.join(name);
        let _ = fs::remove_file(&to);
        make_parent(&to)
            .and_then(|()| fs::write(&to, bytes))
            .map_err(|error| Error::io("write", &to, &error))?;
        self.add_to_receipt(name)
    }

    /// Takes a copy out again.
    pub(super) fn remove(&mut self, name: &str) {
        let _ = fs::remove_file(self.draft.join(name));
        self.receipt.files.remove(name);
    }

    /// Copies all that is in a folder, less what tools keep there.
    pub(super) fn copy_folder(&mut self, from: &Path, name: &str) -> Result<()> {
        for found in walk(from, |_| false)? {
            match found {
                Found::File(path) => {
                    self.copy_file(&path, &format!("{name}/{}", name_below(from, &path)))?
                }
                Found::Environment(path) => {
                    let name = format!("{name}/{}", name_below(from, &path));
                    copy_environment(&path, &self.draft.join(&name))
                        .map_err(|error| Error::io("copy", &path, &error))?;
                    self.receipt.environments.insert(name);
                }
            }
        }
        // A robot may count on a folder that is still empty, such as one for its logs.
        let inner = fs::read_dir(from).into_iter().flatten().flatten();
        for entry in inner.filter(|entry| is_empty_folder(&entry.path())) {
            let to = self.draft.join(name).join(entry.file_name());
            fs::create_dir_all(&to).map_err(|error| Error::io("write", &to, &error))?;
        }
        Ok(())
    }

    fn add_to_receipt(&mut self, name: &str) -> Result<()> {
        let digest = digest(&self.draft.join(name))?.unwrap_or_default();
        self.receipt.files.insert(name.to_owned(), digest);
        Ok(())
    }
}

/// A hidden, empty folder inside `folder`, which is made if need be.
pub(super) fn draft_in(folder: &Path) -> Result<tempfile::TempDir> {
    let made = fs::create_dir_all(folder)
        .and_then(|()| tempfile::Builder::new().prefix(".grab-").tempdir_in(folder));
    made.map_err(|error| Error::io("write", folder, &error))
}

fn is_empty_folder(path: &Path) -> bool {
    fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none())
}

fn make_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// Links stay links here: a virtual environment finds its interpreter's library through them.
fn copy_environment(from: &Path, to: &Path) -> io::Result<()> {
    let from = from.canonicalize()?;
    for entry in WalkDir::new(&from) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(&from).unwrap_or(entry.path()));
        if entry.file_type().is_dir() {
            fs::create_dir_all(&copy)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), &copy)?;
        } else if entry.file_type().is_symlink() {
            let mut target = fs::read_link(entry.path())?;
            let levels_up = target
                .components()
                .take_while(|part| *part == Component::ParentDir)
                .count();
            // A relative link that leads out of the environment would lead nowhere from the copy.
            if levels_up >= entry.depth() {
                target = entry.path().parent().unwrap_or(&from).join(target);
            }
            os::link_file(&target, &copy)?;
        }
    }
    Ok(())
}

//! Goes through a robot's folder, leaving out what tools keep there.

use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use super::error::BuildError;
use crate::{Error, Result};

/// The most files in a robot's folder, those of its environments aside.
const MOST_FILES: usize = 50_000;

/// What version control, editors and interpreters keep beside a program.
const TOOL_FOLDERS: &[&str] = &[
    ".git",
    ".hg",
    ".idea",
    ".ipynb_checkpoints",
    ".jj",
    ".mypy_cache",
    ".pytest_cache",
    ".ruff_cache",
    ".svn",
    ".vscode",
    "__pycache__",
];

/// Something in a robot's folder.
pub(crate) enum Found {
    File(PathBuf),
    /// A folder of installed packages, which is not gone into.
    Environment(PathBuf),
}

/// All that is in a folder and below, in the order of the names. Links are followed.
pub(crate) fn walk(folder: &Path, skips_folder: impl Fn(&Path) -> bool) -> Result<Vec<Found>> {
    let mut found = Vec::new();
    let mut entries = WalkDir::new(folder)
        .min_depth(1)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter();
    while let Some(entry) = entries.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => match error.io_error() {
                Some(cause) if !is_out_of_reach(cause) => {
                    return Err(Error::io("read", error.path().unwrap_or(folder), cause));
                }
                // The robot could not read it either, or it is a circle of links, which leads to nothing new.
                _ => continue,
            },
        };
        let path = entry.path();
        if entry.file_type().is_file() && !is_tool_file(path) {
            found.push(Found::File(path.to_owned()));
        } else if entry.file_type().is_dir() {
            if is_tool_folder(path) {
                entries.skip_current_dir();
            } else if !package_lists(path).is_empty() {
                found.push(Found::Environment(path.to_owned()));
                entries.skip_current_dir();
            } else if skips_folder(path) {
                entries.skip_current_dir();
            }
        }
        if found.len() > MOST_FILES {
            return Err(BuildError::TooManyFiles {
                folder: folder.to_owned(),
                limit: MOST_FILES,
            }
            .into());
        }
    }
    Ok(found)
}

/// Whether an error means that the robot could not read the file either, as with a broken link.
pub(super) fn is_out_of_reach(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied
    )
}

/// The files and folders that say which versions of which packages an environment holds. None if it is no environment.
pub(super) fn package_lists(folder: &Path) -> Vec<PathBuf> {
    let mut lists = Vec::new();
    if folder.ends_with("node_modules") {
        lists.push(folder.to_owned());
        lists.push(folder.join(".package-lock.json"));
    } else if folder.join("pyvenv.cfg").is_file() || folder.join("conda-meta").is_dir() {
        lists.push(folder.join("conda-meta"));
        lists.push(folder.join("Lib/site-packages"));
        let versions = fs::read_dir(folder.join("lib"))
            .into_iter()
            .flatten()
            .flatten();
        lists.extend(versions.map(|version| version.path().join("site-packages")));
        lists.sort();
    }
    lists
}

pub(crate) fn is_tool_folder(path: &Path) -> bool {
    TOOL_FOLDERS.iter().any(|name| path.ends_with(name))
}

/// Editors' swap files and backups, file managers' hidden files, and this program's own drafts.
pub(super) fn is_tool_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_swap = name.starts_with('.')
        && [".swp", ".swo", ".swx", ".kate-swp"]
            .iter()
            .any(|end| name.ends_with(end));
    is_swap
        || name.ends_with('~')
        || name.starts_with('#')
        || name.starts_with(".grab-")
        || [".DS_Store", "Thumbs.db", "desktop.ini"].contains(&&*name)
}

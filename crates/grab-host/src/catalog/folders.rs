//! The folders that robots are looked for in, and the files there that might be robots.

use std::fs;
use std::path::{Path, PathBuf};

use super::kinds::{has_extension, is_library, is_manifest};
use super::{Manifest, Origin};
use crate::{Error, Home, Result};

/// What a build or an author leaves beside a library.
const BYSTANDERS: &[&str] = &["a", "d", "exp", "lib", "md", "pdb", "rlib"];

/// The folders to look in, the one that wins a name first.
#[derive(Clone, Debug, Default)]
pub struct Folders(Vec<(Origin, PathBuf)>);

impl Folders {
    /// The given folders, the user's, and `robots/` beside the executable.
    ///
    /// # Errors
    /// If a given folder does not exist.
    pub fn standard(given: &[PathBuf]) -> Result<Self> {
        let mut folders = Self::only(given)?;
        let executable = std::env::current_exe().ok();
        let shipped = executable
            .as_deref()
            .and_then(Path::parent)
            .map(|folder| folder.join("robots"));
        for (origin, folder) in [
            (Origin::User, Home::find().ok().map(|home| home.robots())),
            (Origin::Shipped, shipped),
        ] {
            folders.add(origin, folder);
        }
        Ok(folders)
    }

    /// The given folders alone.
    ///
    /// # Errors
    /// If one does not exist.
    pub fn only(given: &[PathBuf]) -> Result<Self> {
        let mut folders = Self::default();
        for folder in given {
            fs::read_dir(folder)
                .map_err(|error| Error::io("look for robots in", folder, &error))?;
            folders.add(Origin::Given, std::path::absolute(folder).ok());
        }
        Ok(folders)
    }

    fn add(&mut self, origin: Origin, folder: Option<PathBuf>) {
        let real = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let is_new = |folder: &PathBuf| self.0.iter().all(|(_, known)| real(known) != real(folder));
        self.0
            .extend(folder.filter(is_new).map(|folder| (origin, folder)));
    }

    /// Each folder.
    pub fn iter(&self) -> impl Iterator<Item = (Origin, &Path)> {
        self.0
            .iter()
            .map(|(origin, folder)| (*origin, folder.as_path()))
    }
}

/// What is in a folder, by name, less hidden files.
pub(super) fn entries(folder: &Path) -> Vec<PathBuf> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten();
    let visible = all.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<_> = visible.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// The files of a folder that are to be listed or refused: those in it, and the manifest of each folder in it.
pub(super) fn candidates(folder: &Path) -> Vec<PathBuf> {
    let paths = entries(folder);
    // Beside a manifest lie its program's own files.
    let has_manifest = paths.iter().any(|path| is_manifest(path));
    let candidate = |path: PathBuf| {
        if path.is_dir() {
            return entries(&path).into_iter().find(|file| {
                file.file_name()
                    .is_some_and(|name| name.eq_ignore_ascii_case(Manifest::FILE))
                    && file.is_file()
            });
        }
        let is_meant = is_library(&path)
            || is_manifest(&path)
            || !(has_manifest || has_extension(&path, BYSTANDERS));
        (is_meant && path.is_file()).then_some(path)
    };
    paths.into_iter().filter_map(candidate).collect()
}

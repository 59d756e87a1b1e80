//! The folders that robots are looked for in, and the files there that might be robots.

use std::fs;
use std::path::{Path, PathBuf};

use super::kinds::{has_extension, is_library, is_manifest, is_packed};
use super::{Manifest, Origin};
use crate::{Error, Home, Result};

/// What a build or an author leaves beside a library.
const BUILD_LEFTOVERS: &[&str] = &["a", "d", "exp", "lib", "md", "pdb", "rlib"];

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
        if let Ok(home) = Home::find() {
            folders.add(Origin::User, home.robots());
        }
        if let Ok(executable) = std::env::current_exe() {
            folders.add(Origin::Shipped, executable.with_file_name("robots"));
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
            if let Ok(folder) = std::path::absolute(folder) {
                folders.add(Origin::Given, folder);
            }
        }
        Ok(folders)
    }

    fn add(&mut self, origin: Origin, folder: PathBuf) {
        let real = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if self.0.iter().all(|(_, known)| real(known) != real(&folder)) {
            self.0.push((origin, folder));
        }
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
    // Files beside a manifest belong to its program. Elsewhere, a strange file was probably meant to be a robot.
    let has_manifest = paths.iter().any(|path| is_manifest(path));
    let mut candidates = Vec::new();
    for path in paths {
        if path.is_dir() {
            if let Some(manifest) = manifest_in(&path) {
                candidates.push(manifest);
            }
            continue;
        }
        let is_strange = !has_manifest && !has_extension(&path, BUILD_LEFTOVERS);
        let is_robot = is_library(&path) || is_packed(&path) || is_manifest(&path);
        if (is_robot || is_strange) && path.is_file() {
            candidates.push(path);
        }
    }
    candidates
}

/// The manifest in a robot's own folder, whatever the case of its name.
fn manifest_in(folder: &Path) -> Option<PathBuf> {
    entries(folder).into_iter().find(|file| {
        let name = file.file_name().unwrap_or_default();
        name.eq_ignore_ascii_case(Manifest::FILE) && file.is_file()
    })
}

//! Reads a robot's files into a build.

use std::collections::BTreeSet;
use std::path::Path;

use grab_match::Parameter;
use grab_play::GameKind;

use super::error::BuildError;
use super::file::{BuildFile, Contents};
use super::hash::hash;
use super::select::{self, Selection, is_code};
use crate::Result;

/// The most bytes in a build. All are read whenever a tournament starts.
const SIZE_LIMIT: u64 = 16 << 30;

/// A robot's files as they were at one moment.
#[derive(Clone, Debug)]
pub(crate) struct Build {
    pub(crate) hash: String,
    /// Those that the robot reads from the disk as it plays.
    pub(crate) files: Vec<BuildFile>,
}

impl Build {
    /// A library's build. With no data, its hash is the library's own.
    pub(crate) fn of_library(library_hash: &str, data: Option<&Path>) -> Result<Self> {
        if let Some(data) = data.filter(|data| data.is_dir()) {
            let selection = select::of_data(data)?;
            if !selection.is_empty() {
                return Self::read(library_hash.to_owned(), selection, data);
            }
        }
        Ok(Self {
            hash: library_hash.to_owned(),
            files: Vec::new(),
        })
    }

    /// A program's build. Its name is no part of it, so that a copy under another name is the same build.
    pub(crate) fn of_program(
        folder: &Path,
        game: GameKind,
        command: &[String],
        parameters: &[Parameter],
    ) -> Result<Self> {
        let defaults = Vec::from_iter(
            parameters
                .iter()
                .map(|parameter| (&parameter.name, &parameter.default)),
        );
        let recipe = serde_json::json!([game, command, defaults]).to_string();
        let selection = select::of_program(folder, command)?;
        let inside = selection
            .values()
            .filter(|path| path.starts_with(folder) && path.is_file());
        let folders = BTreeSet::from_iter(inside.filter_map(|path| path.parent()));
        // Only Linux tells whether a robot has written anything, and so whether a new file can be its own.
        let watched = folders.into_iter().filter(|_| cfg!(target_os = "linux"));
        let lists = Vec::from_iter(watched.map(BuildFile::list_of_data));
        let mut build = Self::read(recipe, selection, folder)?;
        build.files.extend(lists);
        Ok(build)
    }

    /// The hash covers `summary`, followed by the name and the digest of each selected file.
    fn read(mut summary: String, selection: Selection, folder: &Path) -> Result<Self> {
        let lengths = selection
            .values()
            .map(|path| std::fs::metadata(path).map_or(0, |file| file.len()));
        let size: u64 = lengths.sum();
        if size > SIZE_LIMIT {
            return Err(BuildError::TooLarge {
                folder: folder.to_owned(),
                limit: SIZE_LIMIT,
            }
            .into());
        }
        let code = selection.values().filter(|path| is_code(path));
        let code_folders = BTreeSet::from_iter(code.filter_map(|path| path.parent()));
        let mut files = Vec::from_iter(code_folders.into_iter().map(BuildFile::list_of_code));
        for (name, path) in selection {
            if let Some(file) = BuildFile::read(path)?
                && let Contents::Digest(digest) = &file.contents
            {
                summary += &format!("\0{name}\0{digest}");
                files.push(file);
            }
        }
        Ok(Self {
            hash: hash(summary.as_bytes()),
            files,
        })
    }
}

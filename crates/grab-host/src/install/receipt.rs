//! What `install` remembers of each robot that it put in the robots folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::build::digest;
use crate::{Result, files};

/// The hidden folder of receipts, in the robots folder.
const FOLDER: &str = ".installed";
const VERSION: u32 = 1;
const SIZE_LIMIT: u64 = 32 << 20;

/// One installed robot or library. Paths are from the robots folder on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Receipt {
    version: u32,
    /// The crate, folder or file that it came from.
    pub(super) source: String,
    /// The name that `--as` gave it.
    pub(super) alias: Option<String>,
    /// Its library or its manifest.
    pub(super) main_file: String,
    /// The digest of each file that was copied, those of environments aside.
    pub(super) files: BTreeMap<String, String>,
    pub(super) environments: BTreeSet<String>,
}

impl Receipt {
    pub(super) fn new(source: &Path, alias: Option<&str>, main_file: String) -> Self {
        Self {
            version: VERSION,
            source: source.to_string_lossy().into_owned(),
            alias: alias.map(str::to_owned),
            main_file,
            files: BTreeMap::new(),
            environments: BTreeSet::new(),
        }
    }

    /// The receipts that still match their files. A robot without one is taken to be the user's only copy, so it is
    /// never deleted.
    pub(super) fn all(robots: &Path) -> Vec<Self> {
        let entries = fs::read_dir(robots.join(FOLDER))
            .into_iter()
            .flatten()
            .flatten();
        entries
            .filter_map(|entry| Self::read(&entry.path(), robots))
            .collect()
    }

    /// The receipt of one entry, if it still matches its files.
    pub(super) fn of(robots: &Path, entry: &str) -> Option<Self> {
        Self::read(&path_of(robots, entry), robots)
    }

    fn read(path: &Path, robots: &Path) -> Option<Self> {
        let receipt: Self = serde_json::from_slice(&files::read(path, SIZE_LIMIT).ok()?).ok()?;
        receipt.is_valid(robots).then_some(receipt)
    }

    fn is_valid(&self, robots: &Path) -> bool {
        let stays_inside = |name: &String| {
            !name.is_empty()
                && Path::new(name)
                    .components()
                    .all(|part| matches!(part, Component::Normal(_)))
        };
        self.version == VERSION
            && self
                .files
                .keys()
                .chain(&self.environments)
                .all(stays_inside)
            && self.is_unchanged(&self.main_file, &robots.join(&self.main_file))
    }

    /// Whether `path` holds what was installed under this name.
    pub(super) fn is_unchanged(&self, name: &str, path: &Path) -> bool {
        let Some(installed) = self.files.get(name) else {
            return false;
        };
        digest(path).is_ok_and(|now| now.as_ref() == Some(installed))
    }

    /// The name of its file or folder in the robots folder.
    pub(super) fn entry(&self) -> &str {
        self.main_file.split('/').next().unwrap_or_default()
    }

    pub(super) fn save(&self, robots: &Path) -> Result<()> {
        let text = serde_json::to_vec_pretty(self).expect("plain data can be written as JSON");
        files::write(&path_of(robots, self.entry()), &text)
    }

    pub(super) fn forget(robots: &Path, entry: &str) {
        let _ = fs::remove_file(path_of(robots, entry));
    }
}

fn path_of(robots: &Path, entry: &str) -> PathBuf {
    robots.join(FOLDER).join(format!("{entry}.json"))
}

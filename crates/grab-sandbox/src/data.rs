//! A robot's data files, which lie in its package.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::error::BadPackage;

/// The folder that the robot finds them in, below the root of all that it sees.
pub(crate) const DATA_FOLDER: &str = "data";

const MOST_FILES: usize = 10_000;
/// The most bytes in a file's name, with its folders.
const NAME_LIMIT: usize = 255;

/// What a path names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Node {
    /// A file, with its place in the package.
    File(Range<usize>),
    Folder,
}

/// Where each file is in the package, by its path. A path has no slash at either end, so the root's is empty.
#[derive(Debug, Default)]
pub(crate) struct DataIndex(BTreeMap<String, Range<usize>>);

impl DataIndex {
    /// Adds the file that has this name within the data folder.
    pub(crate) fn add(&mut self, name: &str, place: Range<usize>) -> Result<(), BadPackage> {
        if self.0.len() >= MOST_FILES {
            return Err(BadPackage::TooManyFiles { limit: MOST_FILES });
        }
        let leads_astray = name.split('/').any(|part| matches!(part, "" | "." | ".."));
        let path = format!("{DATA_FOLDER}/{name}");
        if name.len() > NAME_LIMIT || leads_astray || self.0.contains_key(&path) {
            return Err(BadPackage::BadFileName(name.to_owned()));
        }
        self.0.insert(path, place);
        Ok(())
    }

    pub(crate) fn find(&self, path: &str) -> Option<Node> {
        if let Some(place) = self.0.get(path) {
            return Some(Node::File(place.clone()));
        }
        if self.below(path).next().is_some() || path.is_empty() {
            return Some(Node::Folder);
        }
        None
    }

    /// The names of what is in a folder.
    pub(crate) fn names_in(&self, folder: &str) -> BTreeSet<&str> {
        self.below(folder)
            .filter_map(|path| path.split('/').next())
            .collect()
    }

    /// The paths of all files in a folder and below, starting from that folder.
    fn below(&self, folder: &str) -> impl Iterator<Item = &str> + use<'_> {
        let prefix = match folder {
            "" => String::new(),
            _ => format!("{folder}/"),
        };
        self.0
            .range(prefix.clone()..)
            .map_while(move |(path, _)| path.strip_prefix(&prefix))
    }
}

/// Where a path leads from a folder. Nothing lies above the root.
pub(crate) fn resolve(folder: &str, path: &str) -> String {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_path_leads_above_the_root() {
        assert_eq!(resolve("data", "../../../etc//./passwd"), "etc/passwd");
        assert_eq!(resolve("data/books", "../a.txt"), "data/a.txt");
        assert_eq!(resolve("", "."), "");
    }

    #[test]
    fn folders_follow_from_the_files_in_them() {
        let mut index = DataIndex::default();
        for (number, name) in ["a.txt", "a/b/c", "a/d", "ab"].into_iter().enumerate() {
            index.add(name, number..number + 1).unwrap();
        }
        assert_eq!(index.find("data/a/d"), Some(Node::File(2..3)));
        assert_eq!(index.find("data/a/b"), Some(Node::Folder));
        assert_eq!(index.find("data/a/c"), None);
        assert_eq!(index.find("dat"), None);
        assert_eq!(Vec::from_iter(index.names_in("")), ["data"]);
        assert_eq!(Vec::from_iter(index.names_in("data")), ["a", "a.txt", "ab"]);
        assert_eq!(Vec::from_iter(index.names_in("data/a")), ["b", "d"]);
    }
}

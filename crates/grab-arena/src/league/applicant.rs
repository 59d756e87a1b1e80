//! What was handed in for a league, and the name that it is entered under.

use std::fs;
use std::path::{Path, PathBuf};

use grab_host::{Entrant, Manifest, Origin, RobotInfo, Submission, is_packed, split_choice};

use super::roster::is_same_entry;

/// All that is in a folder of packed robots, or else just what was typed. The folder of one robot is no such folder.
pub(super) fn handed_in(typed: &str) -> Vec<String> {
    let listing = fs::read_dir(typed).into_iter().flatten().flatten();
    let shown = listing.filter(|file| !file.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths = Vec::from_iter(shown.map(|file| file.path()));
    let marks_one_robot =
        |path: &PathBuf| path.ends_with(Manifest::FILE) || path.ends_with("Cargo.toml");
    if paths.iter().any(marks_one_robot) || !paths.iter().any(|path| is_packed(path)) {
        return vec![typed.to_owned()];
    }
    paths.sort();
    Vec::from_iter(paths.iter().map(|path| path.display().to_string()))
}

/// A robot that is about to be entered.
pub(super) struct Applicant {
    pub(super) name: String,
    pub(super) source: String,
    pub(super) submission: Submission,
}

impl Applicant {
    pub(super) fn new(typed: &str, alias: Option<&str>, submission: Submission) -> Self {
        let name = match (alias, &submission) {
            (Some(alias), _) => alias.to_owned(),
            (None, Submission::Sound(entrant)) => name_of_entrant(typed, entrant),
            (None, Submission::Broken(refused)) => name_of_file(&refused.path),
        };
        Self {
            name,
            source: typed.to_owned(),
            submission,
        }
    }

    fn robot(&self) -> Option<&RobotInfo> {
        match &self.submission {
            Submission::Sound(entrant) => Some(entrant.robot()),
            Submission::Broken(_) => None,
        }
    }

    /// Whether they are different robots that would be one entry.
    pub(super) fn clashes_with(&self, other: &Self) -> bool {
        let both = self.robot().zip(other.robot());
        both.is_some_and(|(own, its)| own.path != its.path)
            && is_same_entry(&self.name, &other.name)
    }
}

/// A packed file is somebody's entry, so it goes by its own name. The name inside it may be anybody's.
fn name_of_entrant(typed: &str, entrant: &Entrant) -> String {
    let mut seat = entrant.seat();
    let robot = entrant.robot();
    let file = robot.path.as_deref().filter(|path| is_packed(path));
    if let Some(file) = file.filter(|_| robot.origin == Origin::Path) {
        let mut name = name_of_file(file);
        if split_choice(typed).1.is_some() {
            name = format!("{name} {}", robot.name);
        }
        seat.name = Manifest::name_like(&name).unwrap_or(seat.name);
    }
    seat.label()
}

/// What a robot is likely to be called, going by its file or folder.
fn name_of_file(path: &Path) -> String {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let named = match path.parent() {
        Some(folder) if path.ends_with(Manifest::FILE) => folder,
        _ => &path,
    };
    if named.is_dir() {
        return named.file_name().unwrap_or_default().display().to_string();
    }
    let stem = named.file_stem().unwrap_or_default().to_string_lossy();
    match stem.strip_prefix("lib") {
        Some(rest) if !rest.is_empty() && !is_packed(&path) => rest.to_owned(),
        _ => stem.into_owned(),
    }
}

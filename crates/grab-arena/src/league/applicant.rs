//! What was handed in for a league, and the name that it is entered under.

use std::fs;
use std::path::{Path, PathBuf};

use grab_host::{
    Catalog, Entrant, Manifest, Origin, Refused, RobotInfo, Submission, is_packed, split_choice,
};
use grab_play::GameKind;

use super::error::LeagueError;
use super::roster::is_same_entry;

const NOT_PACKED: &str = "it is no packed robot; if it is a robot that you trust with your rights, add it by its own path";

/// One thing that is to be entered.
pub(super) enum HandedIn {
    /// A robot as on any command line.
    Robot(String),
    /// Something else in a folder of packed robots. Anybody may have put it there, so it is never loaded.
    Stray(PathBuf),
}

impl HandedIn {
    /// All that is in a folder of packed robots, or else just what was typed.
    pub(super) fn all_of(typed: &str) -> Result<Vec<Self>, LeagueError> {
        let listing = fs::read_dir(typed).into_iter().flatten().flatten();
        let shown = listing.filter(|file| !file.file_name().as_encoded_bytes().starts_with(b"."));
        let mut paths = Vec::from_iter(shown.map(|file| file.path()));
        if !paths.iter().any(|path| is_packed(path)) {
            return Ok(vec![Self::Robot(typed.to_owned())]);
        }
        paths.sort();
        let marks_one_robot =
            |path: &&PathBuf| path.ends_with(Manifest::FILE) || path.ends_with("Cargo.toml");
        if let Some(mark) = paths.iter().find(marks_one_robot) {
            return Err(LeagueError::AmbiguousFolder(mark.clone()));
        }
        let of_path = |path: PathBuf| {
            if is_packed(&path) && !path.is_dir() {
                Self::Robot(path.display().to_string())
            } else {
                Self::Stray(path)
            }
        };
        Ok(paths.into_iter().map(of_path).collect())
    }

    pub(super) fn applicant(
        self,
        alias: Option<&str>,
        game: GameKind,
        catalog: &Catalog,
    ) -> Result<Applicant, LeagueError> {
        Ok(match self {
            Self::Robot(typed) => Applicant::new(&typed, alias, catalog.submission(game, &typed)?),
            Self::Stray(path) => {
                let source = path.display().to_string();
                let reason = NOT_PACKED.to_owned();
                Applicant::new(&source, alias, Submission::Broken(Refused { path, reason }))
            }
        })
    }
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

    /// Its file's name with the ending, if it is a packed file that was named by its path.
    pub(super) fn full_file_name(&self) -> Option<String> {
        let file = match &self.submission {
            Submission::Sound(entrant) => packed_file(entrant.robot()),
            Submission::Broken(refused) => Some(&*refused.path).filter(|path| is_packed(path)),
        };
        Manifest::name_like(&file?.file_name()?.to_string_lossy())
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
    if let Some(file) = packed_file(robot) {
        let mut name = name_of_file(file);
        if split_choice(typed).1.is_some() {
            name = format!("{name} {}", robot.name);
        }
        seat.name = Manifest::name_like(&name).unwrap_or(seat.name);
    }
    seat.label()
}

fn packed_file(robot: &RobotInfo) -> Option<&Path> {
    let file = robot.path.as_deref()?;
    (is_packed(file) && robot.origin == Origin::Path).then_some(file)
}

/// What a robot is likely to be called, going by its file or folder.
fn name_of_file(path: &Path) -> String {
    // Links are not followed, since the name is the one that was handed in.
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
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

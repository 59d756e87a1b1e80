//! A robot that was found, and one that is entered for a game.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use grab_match::{Parameter, Seat};

use super::image::{LibraryImage, hash};
use crate::{Error, GameKind, Result, Runner, files};

/// Where a robot was found. Of two with the same name, the earlier origin here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// Named by its path.
    Path,
    /// In a folder given with `--robots-dir`.
    Given,
    /// In the user's robots folder.
    User,
    /// In `robots/` beside the executable.
    Shipped,
    /// Linked into the executable.
    BuiltIn,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    /// A robot of a library, or with no image one that is built in.
    Library {
        image: Option<Arc<LibraryImage>>,
        exported_as: String,
    },
    /// A program that speaks JSON.
    Program {
        folder: PathBuf,
        command: Vec<String>,
        hash: String,
    },
}

/// A robot that can be played. It holds its library's bytes, so it stays the same build whatever happens to the file.
#[derive(Clone, Debug, PartialEq)]
pub struct RobotInfo {
    /// Its name, as plain text.
    pub name: String,
    /// The game that it plays.
    pub game: GameKind,
    /// What it does, as plain text.
    pub description: String,
    /// Whether it is offered for default seats.
    pub is_default: bool,
    /// The settings that it takes.
    pub parameters: Vec<Parameter>,
    /// Where it was found.
    pub origin: Origin,
    /// Its library or manifest, unless it is built in.
    pub path: Option<PathBuf>,
    pub(crate) source: Source,
}

impl RobotInfo {
    /// A hash that tells builds apart: of the library, of a manifest with the files that its command names, or, for a
    /// built-in robot, of the runner's whole program.
    ///
    /// # Errors
    /// If that program cannot be read.
    pub fn build(&self, runner: &Runner) -> Result<String> {
        match self.file_hash() {
            Some(known) => Ok(known.to_owned()),
            None => Ok(hash([files::read(runner.program(), 4 << 30)?.as_slice()])),
        }
    }

    pub(super) fn file_hash(&self) -> Option<&str> {
        match &self.source {
            Source::Library { image, .. } => image.as_deref().map(LibraryImage::hash),
            Source::Program { hash, .. } => Some(hash),
        }
    }

    /// Whether two robots play the same game under the same name.
    pub fn is_namesake_of(&self, other: &RobotInfo) -> bool {
        self.game == other.game && super::naming::same(&self.name, &other.name)
    }

    /// Its path as text, or "built in".
    pub fn place(&self) -> String {
        self.path
            .as_deref()
            .map(Path::display)
            .map_or_else(|| "built in".to_owned(), |path| path.to_string())
    }
}

/// A robot with its parameters, ready for a seat.
#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    robot: Arc<RobotInfo>,
    seat: Seat,
}

impl Entrant {
    /// Enters a robot with parameters as typed.
    ///
    /// # Errors
    /// If it has no such parameter or a value is bad, listing the right ones.
    pub fn new<'a>(
        robot: Arc<RobotInfo>,
        typed: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self> {
        let mut seat = Seat::robot(&robot.name);
        seat.parameters = Parameter::settle(&robot.parameters, typed)
            .map_err(|problem| Error::new(format!("for {}, {problem}", robot.name)))?;
        Ok(Self { robot, seat })
    }

    /// The robot.
    pub fn robot(&self) -> &Arc<RobotInfo> {
        &self.robot
    }

    /// The parameters that were set.
    pub fn parameters(&self) -> &BTreeMap<String, String> {
        &self.seat.parameters
    }

    /// Its seat in a record.
    pub fn seat(&self) -> Seat {
        self.seat.clone()
    }

    /// Adds the start of its file's hash to its name, to tell it from another build.
    pub(super) fn tag(&mut self) {
        let tag = self.robot.file_hash().map_or("built in", |hash| &hash[..6]);
        self.seat.name = format!("{} ({tag})", self.robot.name);
    }
}

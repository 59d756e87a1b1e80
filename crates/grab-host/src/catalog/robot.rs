//! A robot that was found, and one that is entered for a game.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use grab_game::Invalid;
use grab_game::text::fold;
use grab_match::{Parameter, Seat};
use grab_play::GameKind;
use grab_protocol::packed::Credits;

use super::edition::OldEdition;
use super::error::CatalogError;
use super::image::LibraryImage;
use crate::build::{self, Build, BuildError, BuildFile, Stamp};
use crate::plugin::RobotFolders;
use crate::process::ProcessNeeds;
use crate::{Result, Runner};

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
    /// A robot of a library or of a packed file, or with no image one that is built in.
    Library {
        image: Option<Arc<LibraryImage>>,
        exported_as: String,
        /// A library's data folder, which need not exist.
        data: Option<PathBuf>,
    },
    /// A program that speaks JSON.
    Program {
        folder: PathBuf,
        command: Vec<String>,
        /// The stamps of the code files that the command names, so that a scan notices an edit without reading anything.
        stamps: Vec<Stamp>,
        needs: ProcessNeeds,
    },
}

/// A robot's build, read when it is first needed. A scan lists many robots and needs none.
#[derive(Clone, Debug, Default)]
pub(super) struct LazyBuild(OnceLock<Build>);

impl PartialEq for LazyBuild {
    /// Reading the build does not make a robot another one.
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}

/// A robot that can be played. It holds its library's bytes, so that code stays the same whatever happens to the file.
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
    /// The newest [edition](grab_game::Options::edition) of its game's rules that it knows.
    pub edition: u32,
    /// Where it was found.
    pub origin: Origin,
    /// Its library or manifest, unless it is built in.
    pub path: Option<PathBuf>,
    /// The defaults that its manifest gives in the place of its own.
    pub(super) values: BTreeMap<String, String>,
    pub(crate) source: Source,
    pub(super) build: LazyBuild,
}

impl RobotInfo {
    /// A hash that tells builds apart. It covers the robot's code and data, as they were when it was first asked for.
    /// For a built-in robot, it is that of the runner's whole program.
    ///
    /// # Errors
    /// If those files cannot be read, or are too many.
    pub fn build(&self, runner: &Runner) -> Result<String> {
        if let Some(build) = self.read_build()? {
            return Ok(build.hash.clone());
        }
        let program = runner.program();
        let digest = build::digest(program)?;
        let digest = digest.ok_or_else(|| BuildError::OwnFileUnreadable(program.to_owned()))?;
        Ok(self.hash_with_values(&digest))
    }

    /// The hash of some code, which other defaults make another build.
    fn hash_with_values(&self, code_hash: &str) -> String {
        if self.values.is_empty() {
            return code_hash.to_owned();
        }
        let recipe = serde_json::json!([code_hash, self.values]).to_string();
        build::hash(recipe.as_bytes())
    }

    /// Gives its parameters other defaults, as they were typed.
    pub(super) fn set_defaults(
        &mut self,
        typed: &BTreeMap<String, String>,
    ) -> std::result::Result<(), Invalid> {
        let typed = typed
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()));
        self.values = Parameter::settle(&self.parameters, typed)?;
        for parameter in &mut self.parameters {
            if let Some(value) = self.values.get(&parameter.name) {
                parameter.default.clone_from(value);
            }
        }
        Ok(())
    }

    /// The files of that build that are read from the disk whenever the robot starts.
    ///
    /// # Errors
    /// As [`build`](Self::build) does.
    pub fn build_files(&self) -> Result<&[BuildFile]> {
        Ok(self.read_build()?.map_or(&[], |build| &build.files))
    }

    /// The files that no output may replace: its library or manifest, and all of its build that can be read.
    pub fn input_files(&self) -> Vec<PathBuf> {
        let build = self.build_files().unwrap_or_default();
        self.path
            .iter()
            .chain(build.iter().map(|file| &file.path))
            .cloned()
            .collect()
    }

    /// `None` for a built-in robot.
    pub(super) fn read_build(&self) -> Result<Option<&Build>> {
        if let Some(known) = self.build.0.get() {
            return Ok(Some(known));
        }
        let build = match &self.source {
            Source::Library { image: None, .. } => return Ok(None),
            Source::Library {
                image: Some(image),
                data,
                ..
            } => Build::of_library(&self.hash_with_values(image.hash()), data.as_deref())?,
            Source::Program {
                folder, command, ..
            } => Build::of_program(folder, self.game, command, &self.parameters)?,
        };
        Ok(Some(self.build.0.get_or_init(|| build)))
    }

    /// Whether it is a program of its own, as against a library's robot.
    pub fn is_program(&self) -> bool {
        matches!(self.source, Source::Program { .. })
    }

    /// Whether its code is linked into this program, and so changes with each release.
    pub fn is_built_in(&self) -> bool {
        matches!(self.source, Source::Library { image: None, .. })
    }

    /// What its library calls it, whatever a manifest does. `None` for a program.
    pub fn name_in_library(&self) -> Option<&str> {
        match &self.source {
            Source::Library { exported_as, .. } => Some(exported_as),
            Source::Program { .. } => None,
        }
    }

    /// Whether it is a packed robot. Any other runs with the user's rights.
    pub fn is_sandboxed(&self) -> bool {
        self.credits().is_some()
    }

    /// The author and the version of a packed robot.
    pub fn credits(&self) -> Option<&Credits> {
        match &self.source {
            Source::Library { image, .. } => Some(&image.as_ref()?.label()?.credits),
            Source::Program { .. } => None,
        }
    }

    /// Whether two names mean the same robot.
    pub fn is_same_name(name: &str, other: &str) -> bool {
        super::names::same(name, other)
    }

    /// Checks that it knows an edition of its game's rules.
    pub(crate) fn check_edition(&self, needed: u32) -> std::result::Result<(), OldEdition> {
        if needed <= self.edition {
            return Ok(());
        }
        Err(OldEdition {
            game: self.game,
            needed,
            is_program: self.is_program(),
        })
    }

    /// The same library robot with its data in another folder.
    #[must_use]
    pub(crate) fn with_data(&self, folder: &Path) -> Self {
        let mut robot = Self {
            build: LazyBuild::default(),
            ..self.clone()
        };
        if let Source::Library { data, .. } = &mut robot.source {
            *data = std::path::absolute(folder).ok();
        }
        robot
    }

    /// Where it may write. The folder is named after the robot's path, so it outlasts new builds and no two robots
    /// share one.
    pub(crate) fn state_folder(&self, runner: &Runner) -> PathBuf {
        let place = self.path.as_deref().unwrap_or(Path::new(""));
        let place = place.canonicalize().unwrap_or_else(|_| place.to_owned());
        let key = format!("{}\0{}", self.game, place.display());
        let name = format!("{}-{}", fold(&self.name), &build::hash(key.as_bytes())[..8]);
        runner.home.path().join("robot-state").join(name)
    }

    /// The folders that a library is told of. `None` for a program or a built-in robot.
    pub(crate) fn folders(&self, runner: &Runner) -> Option<RobotFolders> {
        let Source::Library {
            data: Some(data), ..
        } = &self.source
        else {
            return None;
        };
        Some(RobotFolders {
            data: data.to_string_lossy().into_owned(),
            state: self.state_folder(runner).to_string_lossy().into_owned(),
        })
    }

    /// Whether two robots play the same game under the same name.
    pub fn is_namesake_of(&self, other: &RobotInfo) -> bool {
        self.game == other.game && super::names::same(&self.name, &other.name)
    }

    /// Its path as text, or "built in".
    pub fn place(&self) -> String {
        match &self.path {
            Some(path) => path.display().to_string(),
            None => "built in".to_owned(),
        }
    }
}

/// A robot with its parameters, ready for a seat.
#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    robot: Arc<RobotInfo>,
    seat: Seat,
    /// The seat's parameters, and those that only the robot's manifest sets.
    parameters: BTreeMap<String, String>,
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
        seat.parameters = Parameter::settle(&robot.parameters, typed).map_err(|problem| {
            CatalogError::BadParameter {
                robot: robot.name.clone(),
                problem,
            }
        })?;
        let mut parameters = robot.values.clone();
        parameters.extend(seat.parameters.clone());
        Ok(Self {
            robot,
            seat,
            parameters,
        })
    }

    /// The robot.
    pub fn robot(&self) -> &Arc<RobotInfo> {
        &self.robot
    }

    /// Checks that the robot can play a game that needs this [edition](grab_game::Options::edition) of the rules.
    ///
    /// # Errors
    /// If it was made for an earlier one, saying what to do.
    pub fn check_edition(&self, needed: u32) -> Result<()> {
        let checked = self.robot.check_edition(needed);
        Ok(checked.map_err(|problem| CatalogError::OldEdition {
            robot: self.seat.name.clone(),
            problem,
        })?)
    }

    /// The parameters that were set, as typed or by its manifest.
    pub fn parameters(&self) -> &BTreeMap<String, String> {
        &self.parameters
    }

    /// Its seat in a record.
    pub fn seat(&self) -> Seat {
        self.seat.clone()
    }

    /// Adds a tag to its name, to tell it from a namesake.
    pub(super) fn tag(&mut self, tag: &str) {
        self.seat.name = format!("{} ({tag})", self.robot.name);
    }
}

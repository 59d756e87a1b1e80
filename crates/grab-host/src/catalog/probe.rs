//! Finds out which robots one file holds.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use grab_game::text::fold;

use super::image::{LIBRARY_LIMIT, LibraryImage};
use super::kinds::{data_folder, is_manifest};
use super::manifest::{Manifest, local_file};
use super::robot::{LazyBuild, Origin, RobotInfo, Source};
use crate::build::{Stamp, is_code};
use crate::plugin::Description;
use crate::process::{self, Failure};
use crate::{Runner, Trouble, files};

/// A library that fails to load is tried again after this time, and then after twice as long each time.
const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

/// Why a file gave no robot.
#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum ProbeError {
    /// A sentence about the file.
    #[error("{0}")]
    Refused(String),
    /// The file may well be sound.
    #[error(transparent)]
    Machine(Trouble),
}

impl From<String> for ProbeError {
    fn from(reason: String) -> Self {
        Self::Refused(reason)
    }
}

/// What came of loading a library.
#[derive(Clone, Debug)]
enum Loaded {
    Robots(Vec<Description>),
    /// The cause may pass, as when something that the library needs is still being copied.
    Failed {
        error: ProbeError,
        retry_at: Instant,
        pause: Duration,
    },
}

/// Probes files, and remembers each library by its hash, so that another scan starts no process for it.
#[derive(Clone, Debug)]
pub(super) struct Prober {
    runner: Runner,
    known: Arc<Mutex<HashMap<Option<String>, Loaded>>>,
}

impl Prober {
    pub(super) fn new(runner: &Runner) -> Self {
        Self {
            runner: runner.clone(),
            known: Arc::default(),
        }
    }

    pub(super) fn built_in(&self) -> Result<Vec<RobotInfo>, ProbeError> {
        self.library_robots(None, None, Origin::BuiltIn)
    }

    /// The robots of a library or a manifest.
    pub(super) fn file(&self, path: &Path, origin: Origin) -> Result<Vec<RobotInfo>, ProbeError> {
        if is_manifest(path) {
            Ok(vec![self.manifest(path, origin)?])
        } else {
            self.library(path, origin)
        }
    }

    /// When the next failed library is due for another try. A scan that began at `scan_began` has tried all that were
    /// due by then, so those that it has left are gone from the folders.
    pub(super) fn next_retry(&self, scan_began: Instant) -> Option<Instant> {
        let retry = |loaded: &Loaded| match loaded {
            Loaded::Failed { retry_at, .. } if *retry_at > scan_began => Some(*retry_at),
            _ => None,
        };
        self.known().values().filter_map(retry).min()
    }

    fn known(&self) -> MutexGuard<'_, HashMap<Option<String>, Loaded>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn library(&self, path: &Path, origin: Origin) -> Result<Vec<RobotInfo>, ProbeError> {
        let bytes = files::read(path, LIBRARY_LIMIT).map_err(|error| error.to_string())?;
        let image = LibraryImage::new(bytes).map_err(|cause| format!("it {cause}"))?;
        let robots = self.library_robots(Some(&Arc::new(image)), Some(path), origin)?;
        if robots.is_empty() {
            let reason = "it has no #[robot] in it that this Grab knows; write that above the robot's struct and build it \
                          again, or update Grab if it was built for a newer Grab";
            return Err(reason.to_owned().into());
        }
        Ok(robots)
    }

    fn library_robots(
        &self,
        image: Option<&Arc<LibraryImage>>,
        path: Option<&Path>,
        origin: Origin,
    ) -> Result<Vec<RobotInfo>, ProbeError> {
        let robot = |description: Description| RobotInfo {
            source: Source::Library {
                image: image.cloned(),
                exported_as: description.name.clone(),
                data: path.map(data_folder),
            },
            name: description.name,
            game: description.game,
            description: description.description,
            is_default: description.is_default,
            parameters: description.parameters,
            origin,
            path: path.map(Into::into),
            build: LazyBuild::default(),
        };
        Ok(self
            .describe(image.map(Arc::as_ref))?
            .into_iter()
            .map(robot)
            .collect())
    }

    fn describe(&self, image: Option<&LibraryImage>) -> Result<Vec<Description>, ProbeError> {
        let key = image.map(|image| image.hash().to_owned());
        let remembered = self.known().get(&key).cloned();
        let pause = match remembered {
            Some(Loaded::Robots(robots)) => return Ok(robots),
            Some(Loaded::Failed {
                error: error @ ProbeError::Refused(_),
                retry_at,
                ..
            }) if Instant::now() < retry_at => return Err(error),
            Some(Loaded::Failed { pause, .. }) => LONGEST_PAUSE.min(2 * pause),
            None => FIRST_PAUSE,
        };
        let result = process::describe(image, &self.runner).map_err(|failure| match failure {
            Failure::Robot(fault) => ProbeError::Refused(format!("it {fault}")),
            Failure::Machine(trouble) => ProbeError::Machine(trouble),
        });
        let loaded = match result.clone() {
            Ok(robots) => Loaded::Robots(robots),
            Err(error) => Loaded::Failed {
                error,
                retry_at: Instant::now() + pause,
                pause,
            },
        };
        self.known().insert(key, loaded);
        result
    }

    fn manifest(&self, path: &Path, origin: Origin) -> Result<RobotInfo, ProbeError> {
        let text = files::read_text(path, files::SMALL_LIMIT).map_err(|error| error.to_string())?;
        let manifest = Manifest::from_ron(&text)
            .map_err(|error| format!("it is no robot manifest: {error}"))?;
        let whole = std::path::absolute(path).map_err(|error| error.to_string())?;
        let folder = whole.parent().unwrap_or(&whole);
        let mut robot = match &manifest.library {
            Some(library) => self.listed_library(&manifest, folder, library, origin)?,
            None => program(&manifest, folder, origin),
        };
        robot.name = manifest.name;
        robot.is_default = manifest.default;
        robot.path = Some(path.to_owned());
        if !manifest.description.is_empty() {
            robot.description = manifest.description;
        }
        Ok(robot)
    }

    fn listed_library(
        &self,
        manifest: &Manifest,
        folder: &Path,
        library: &str,
        origin: Origin,
    ) -> Result<RobotInfo, ProbeError> {
        let file = local_file(folder, library)
            .ok_or_else(|| format!("its library `{library}` is missing"))?;
        let robots = self.library(&file, origin).map_err(|error| match error {
            ProbeError::Refused(cause) => format!("its library is refused: {cause}").into(),
            trouble @ ProbeError::Machine(_) => trouble,
        })?;
        let is_wanted = |found: &RobotInfo| {
            let has_name = |wanted: &String| fold(wanted) == fold(&found.name);
            found.game == manifest.game && manifest.robot.as_ref().is_none_or(has_name)
        };
        let found = robots.into_iter().find(is_wanted);
        Ok(found.ok_or_else(|| "its library has no such robot for its game".to_owned())?)
    }
}

fn program(manifest: &Manifest, folder: &Path, origin: Origin) -> RobotInfo {
    // A path that was typed on Windows works everywhere.
    let localise = |word: &String| {
        if local_file(folder, word).is_some() && !folder.join(word).is_file() {
            word.replace('\\', "/")
        } else {
            word.clone()
        }
    };
    let command = Vec::from_iter(manifest.command.iter().map(localise));
    let code = command
        .iter()
        .map(|word| folder.join(word))
        .filter(|path| is_code(path));
    let stamps = code.map(|path| Stamp::of_file(&path)).collect();
    RobotInfo {
        name: String::new(),
        game: manifest.game,
        description: String::new(),
        is_default: false,
        parameters: manifest.parameters.clone(),
        origin,
        path: None,
        source: Source::Program {
            folder: folder.to_owned(),
            command,
            stamps,
        },
        build: LazyBuild::default(),
    }
}

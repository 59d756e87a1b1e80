//! Finds out which robots one file holds.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use grab_game::text::fold;
use grab_protocol::Description;

use super::error::{ProbeError, RefusalReason};
use super::image::{LIBRARY_LIMIT, LibraryImage};
use super::kinds::{data_folder, is_library, is_manifest, is_packed};
use super::manifest::{Manifest, local_file};
use super::robot::{LazyBuild, Origin, RobotInfo, Source};
use crate::Runner;
use crate::build::{Stamp, is_code};
use crate::files::{self, FileError};
use crate::process::{self, Failure};

/// A library that fails to load is tried again after this time, and then after twice as long each time.
const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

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
pub(crate) struct Prober {
    runner: Runner,
    known: Arc<Mutex<HashMap<Option<String>, Loaded>>>,
}

impl Prober {
    pub(crate) fn new(runner: &Runner) -> Self {
        Self {
            runner: runner.clone(),
            known: Arc::default(),
        }
    }

    pub(super) fn is_sandboxed_only(&self) -> bool {
        self.runner.sandboxed_only
    }

    pub(super) fn built_in(&self) -> Result<Vec<RobotInfo>, ProbeError> {
        self.library_robots(None, None, Origin::BuiltIn)
    }

    /// The robots of a library, a packed file or a manifest.
    pub(super) fn file(&self, path: &Path, origin: Origin) -> Result<Vec<RobotInfo>, ProbeError> {
        if is_manifest(path) {
            Ok(vec![self.manifest(path, origin)?])
        } else {
            self.library(path, origin)
        }
    }

    /// When the next failed library is due for another try. Those that were due before `scan_began` do not count: the
    /// scan would have tried them again, so they are no longer in the folders.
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
        let image = self.read_image(path)?;
        let robots = self.library_robots(Some(&Arc::new(image)), Some(path), origin)?;
        if robots.is_empty() {
            return Err(RefusalReason::NoRobots.into());
        }
        Ok(robots)
    }

    /// A file's name decides how it is run, since the name is what its user has gone by.
    fn read_image(&self, path: &Path) -> Result<LibraryImage, ProbeError> {
        if is_packed(path) {
            let bytes = files::read_file(path, grab_sandbox::FILE_LIMIT as u64)?;
            return Ok(LibraryImage::packed(bytes)?);
        }
        self.check_may_have_rights()?;
        let image = LibraryImage::native(files::read_file(path, LIBRARY_LIMIT)?)?;
        if !is_library(path) {
            return Err(RefusalReason::DisguisedLibrary.into());
        }
        Ok(image)
    }

    fn check_may_have_rights(&self) -> Result<(), RefusalReason> {
        if self.runner.sandboxed_only {
            return Err(RefusalReason::NotSandboxed);
        }
        Ok(())
    }

    fn library_robots(
        &self,
        image: Option<&Arc<LibraryImage>>,
        path: Option<&Path>,
        origin: Origin,
    ) -> Result<Vec<RobotInfo>, ProbeError> {
        let label = image.and_then(|image| image.label());
        // A packed robot has its data within it.
        let data = match label {
            Some(_) => None,
            None => path.map(data_folder),
        };
        let robot = |description: Description| RobotInfo {
            source: Source::Library {
                image: image.cloned(),
                exported_as: description.name.clone(),
                data: data.clone(),
            },
            name: description.name,
            game: description.game,
            description: description.description,
            is_default: description.is_default,
            parameters: description.parameters,
            edition: description.edition,
            origin,
            path: path.map(Into::into),
            values: BTreeMap::new(),
            build: LazyBuild::default(),
        };
        let descriptions = match label {
            Some(label) => label.robots.clone(),
            None => self.describe(image.map(Arc::as_ref))?,
        };
        Ok(descriptions.into_iter().map(robot).collect())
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
            Failure::Robot(fault) => RefusalReason::FailedToLoad(fault).into(),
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
        let text = files::read_text_file(path, files::SMALL_LIMIT)?;
        let manifest = Manifest::parse(&text).map_err(RefusalReason::BadManifest)?;
        let absolute =
            std::path::absolute(path).map_err(|error| FileError::io("use", path, &error))?;
        let folder = absolute.parent().unwrap_or(&absolute);
        let mut robot = match &manifest.library {
            Some(library) => self.robot_in_library(&manifest, folder, library, origin)?,
            None if manifest.command.is_empty() => {
                let built_in = self.library_robots(None, None, origin)?;
                wanted_among(built_in, &manifest).ok_or(RefusalReason::NotBuiltIn)?
            }
            None => {
                self.check_may_have_rights()?;
                program(&manifest, folder, origin)
            }
        };
        robot
            .set_defaults(&manifest.values)
            .map_err(RefusalReason::BadValue)?;
        robot.name = manifest.name;
        robot.is_default = manifest.default;
        robot.path = Some(path.to_owned());
        if !manifest.description.is_empty() {
            robot.description = manifest.description;
        }
        Ok(robot)
    }

    fn robot_in_library(
        &self,
        manifest: &Manifest,
        folder: &Path,
        library: &str,
        origin: Origin,
    ) -> Result<RobotInfo, ProbeError> {
        let file = local_file(folder, library)
            .ok_or_else(|| RefusalReason::LibraryMissing(library.to_owned()))?;
        let robots = self.library(&file, origin).map_err(|error| match error {
            ProbeError::Refused(reason) => RefusalReason::LibraryRefused(Box::new(reason)).into(),
            trouble @ ProbeError::Machine(_) => trouble,
        })?;
        Ok(wanted_among(robots, manifest).ok_or(RefusalReason::NotInLibrary)?)
    }
}

/// The robot that a manifest lists.
fn wanted_among(robots: Vec<RobotInfo>, manifest: &Manifest) -> Option<RobotInfo> {
    let is_wanted = |found: &RobotInfo| {
        let has_name = |wanted: &String| fold(wanted) == fold(&found.name);
        found.game == manifest.game && manifest.robot.as_ref().is_none_or(has_name)
    };
    robots.into_iter().find(is_wanted)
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
        edition: manifest.edition.map_or(1, u32::from),
        origin,
        path: None,
        values: BTreeMap::new(),
        source: Source::Program {
            folder: folder.to_owned(),
            command,
            stamps,
            needs: manifest.needs(),
        },
        build: LazyBuild::default(),
    }
}

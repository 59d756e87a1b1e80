//! Looks through the folders, and settles which robot wins each name.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use grab_game::text::plain;
use grab_play::GameKind;

use super::error::{CatalogError, ProbeError, RefusalReason};
use super::folders::{self, Folders};
use super::kinds::is_manifest;
use super::probe::Prober;
use super::{Manifest, Origin, RobotInfo, names};
use crate::files::FileError;
use crate::{Result, Runner, Trouble};

/// How many files are probed at once. A library that hangs holds up only its own batch.
const BATCH: usize = 16;

type Probed = std::result::Result<Vec<RobotInfo>, ProbeError>;

/// What two namesakes have in common.
type NameKey = (GameKind, String);

/// A file in a robots folder that gave no robot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refused {
    /// The file.
    pub path: PathBuf,
    /// Why, and what to do, as plain text.
    pub reason: String,
}

/// The robots that one scan found.
#[derive(Clone, Debug)]
pub struct Catalog {
    robots: Vec<Arc<RobotInfo>>,
    shadowed: Vec<Arc<RobotInfo>>,
    refused: Vec<Refused>,
    /// Robots that lost their name to another in the same folder, where one of the two is packed. Packed robots come
    /// from others, so such a name does not say whose is meant.
    contenders: Vec<Arc<RobotInfo>>,
    /// What kept the scan from loading a library. With this, no name can be looked up, since that library might
    /// have had a robot of the name.
    pub(super) trouble: Option<Trouble>,
    pub(super) prober: Prober,
}

impl Catalog {
    /// Looks through the folders and the built-in robots. It blocks while child processes probe each library: some
    /// milliseconds as a rule, and up to the start time for one that hangs.
    pub fn scan(folders: &Folders, runner: &Runner) -> Self {
        Self::scan_with(folders, Prober::new(runner))
    }

    pub(super) fn scan_with(folders: &Folders, prober: Prober) -> Self {
        let mut catalog = Self {
            robots: Vec::new(),
            shadowed: Vec::new(),
            refused: Vec::new(),
            contenders: Vec::new(),
            trouble: None,
            prober,
        };
        let built_in = catalog.prober.built_in();
        let mut taken = HashSet::new();
        // A stranger's entry must not pass for a shipped robot.
        let built_in_ranks_first = catalog.prober.is_sandboxed_only();
        if built_in_ranks_first {
            catalog.admit_built_in(built_in.clone(), &mut taken);
        }
        for (origin, folder) in folders.iter() {
            let mut in_folder = HashMap::new();
            for batch in folders::candidates(folder).chunks(BATCH) {
                for (path, found) in batch.iter().zip(probe_all(&catalog.prober, batch, origin)) {
                    // Whatever that file holds, the built-in robot plays in its place, so it is not worth a mention.
                    if origin == Origin::Shipped
                        && matches!(found, Err(ProbeError::Refused(RefusalReason::NotSandboxed)))
                        && built_in
                            .iter()
                            .flatten()
                            .any(|robot| names::is_file_of(path, &robot.name))
                    {
                        continue;
                    }
                    catalog.admit(path, found, &mut in_folder, &mut taken);
                }
            }
        }
        if !built_in_ranks_first {
            catalog.admit_built_in(built_in, &mut taken);
        }
        catalog
            .robots
            .sort_by_cached_key(|robot| (robot.game, robot.name.to_lowercase()));
        catalog
    }

    fn admit_built_in(&mut self, found: Probed, taken: &mut HashSet<NameKey>) {
        self.admit(Path::new("(built in)"), found, &mut HashMap::new(), taken);
    }

    /// Lists, shadows or refuses a file's robots. `in_folder` has each robot of its folder so far, and
    /// `taken` the names of all folders so far.
    fn admit(
        &mut self,
        path: &Path,
        found: Probed,
        in_folder: &mut HashMap<NameKey, Arc<RobotInfo>>,
        taken: &mut HashSet<NameKey>,
    ) {
        let robots = match found {
            Ok(robots) => robots,
            Err(error) => {
                self.refuse(path, &error);
                if let ProbeError::Machine(trouble) = error {
                    self.trouble = Some(trouble);
                }
                return;
            }
        };
        for robot in robots.into_iter().map(Arc::new) {
            let name = (robot.game, names::key(&robot.name));
            if let Some(first) = in_folder.get(&name) {
                let reason = RefusalReason::NameTaken {
                    name: robot.name.clone(),
                    other_place: first.place(),
                };
                self.refuse(path, &reason.into());
                let is_either_packed = robot.is_sandboxed() || first.is_sandboxed();
                if is_either_packed && robot.source != first.source && self.robots.contains(first) {
                    self.contenders.push(robot);
                }
                continue;
            }
            in_folder.insert(name.clone(), Arc::clone(&robot));
            if taken.insert(name) {
                self.robots.push(robot);
            } else {
                self.shadowed.push(robot);
            }
        }
    }

    /// Checks that no other file in a robot's folder has a claim to its name.
    pub(super) fn check_uncontested(
        &self,
        robot: &RobotInfo,
    ) -> std::result::Result<(), CatalogError> {
        let mut contenders = self.contenders.iter();
        match contenders.find(|other| other.is_namesake_of(robot)) {
            Some(other) => Err(CatalogError::Contested {
                name: robot.name.clone(),
                places: [robot.place(), other.place()],
            }),
            None => Ok(()),
        }
    }

    fn refuse(&mut self, path: &Path, error: &ProbeError) {
        self.refused.push(Refused {
            path: path.to_owned(),
            reason: plain(&error.to_string(), 800),
        });
    }

    /// Checks that the machine let the scan look at every file.
    ///
    /// # Errors
    /// With what it was short of.
    pub fn check_complete(&self) -> Result<()> {
        match &self.trouble {
            Some(trouble) => Err(trouble.clone().into()),
            None => Ok(()),
        }
    }

    /// Every robot, by game and name.
    pub fn robots(&self) -> &[Arc<RobotInfo>] {
        &self.robots
    }

    /// The robots of one game, by name.
    pub fn of(&self, game: GameKind) -> impl Iterator<Item = &Arc<RobotInfo>> {
        self.robots.iter().filter(move |robot| robot.game == game)
    }

    /// The robot for a new seat: one marked `default = true`, from the folder that ranks first, or else any.
    pub fn default_robot(&self, game: GameKind) -> Option<&Arc<RobotInfo>> {
        self.of(game)
            .min_by_key(|robot| (!robot.is_default, robot.origin))
    }

    /// The catalogue of the robots that are linked into the executable, hidden or not.
    pub(crate) fn built_in(&self) -> Self {
        let all = self.robots.iter().chain(&self.shadowed);
        let built_in = all.filter(|robot| robot.origin == Origin::BuiltIn);
        Self {
            robots: built_in.cloned().collect(),
            shadowed: Vec::new(),
            refused: Vec::new(),
            contenders: Vec::new(),
            trouble: self.trouble.clone(),
            prober: self.prober.clone(),
        }
    }

    /// Whether a robot is built in, or is the library of one that is, beside the executable.
    pub fn is_shipped(&self, robot: &RobotInfo) -> bool {
        let is_built_in_twin =
            |other: &Arc<RobotInfo>| other.origin == Origin::BuiltIn && other.is_namesake_of(robot);
        match robot.origin {
            Origin::BuiltIn => true,
            Origin::Shipped => self.shadowed.iter().any(is_built_in_twin),
            Origin::Path | Origin::Given | Origin::User => false,
        }
    }

    /// Robots that are hidden by one of the same name in a folder that ranks higher.
    pub fn shadowed(&self) -> &[Arc<RobotInfo>] {
        &self.shadowed
    }

    /// The files that gave no robot.
    pub fn refused(&self) -> &[Refused] {
        &self.refused
    }

    /// The robots in a library, a manifest or a folder with a manifest, wherever it is.
    ///
    /// # Errors
    /// If it is refused, with the reason.
    pub fn robots_at(path: &Path, runner: &Runner) -> Result<Vec<Arc<RobotInfo>>> {
        Ok(robots_at(&Prober::new(runner), path)?)
    }
}

/// [`Catalog::robots_at`] with this module's own error.
pub(crate) fn robots_at(
    prober: &Prober,
    path: &Path,
) -> std::result::Result<Vec<Arc<RobotInfo>>, CatalogError> {
    if path.join("Cargo.toml").is_file() && !path.join(Manifest::FILE).exists() {
        let path = path.to_owned();
        if prober.is_sandboxed_only() {
            let reason = RefusalReason::NotSandboxed;
            return Err(CatalogError::Refused { path, reason });
        }
        return Err(CatalogError::IsCrate(path));
    }
    let path = if path.is_dir() {
        path.join(Manifest::FILE)
    } else {
        path.to_owned()
    };
    std::fs::metadata(&path).map_err(|error| FileError::io("use", &path, &error))?;
    match prober.file(&path, Origin::Path) {
        Ok(found) => Ok(found.into_iter().map(Arc::new).collect()),
        Err(ProbeError::Refused(reason)) => Err(CatalogError::Refused { path, reason }),
        Err(ProbeError::Machine(trouble)) => Err(trouble.into()),
    }
}

/// Probes files side by side, as far as the machine allows.
fn probe_all(prober: &Prober, paths: &[PathBuf], origin: Origin) -> Vec<Probed> {
    let at_once = thread::scope(|scope| {
        let mut threads = Vec::new();
        for path in paths {
            // A manifest is mostly read in less time than a thread takes to start.
            let thread = if is_manifest(path) {
                None
            } else {
                thread::Builder::new()
                    .spawn_scoped(scope, move || prober.file(path, origin))
                    .ok()
            };
            threads.push(thread);
        }
        Vec::from_iter(threads.into_iter().map(|thread| thread?.join().ok()))
    });
    let finish = |(path, probed): (&PathBuf, Option<Probed>)| match probed {
        Some(Ok(robots)) => Ok(robots),
        Some(Err(refusal @ ProbeError::Refused(_))) => Err(refusal),
        // One at a time needs less of whatever the machine was short of.
        Some(Err(ProbeError::Machine(_))) | None => prober.file(path, origin),
    };
    paths.iter().zip(at_once).map(finish).collect()
}

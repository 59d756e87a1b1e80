//! Every robot that can be played, and every file that was refused.

mod folders;
mod image;
mod manifest;
mod naming;
mod probe;
mod robot;
mod watcher;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use grab_game::text::plain;

pub use self::folders::Folders;
pub(crate) use self::image::LibraryImage;
pub use self::manifest::Manifest;
use self::probe::Prober;
pub(crate) use self::robot::Source;
pub use self::robot::{Entrant, Origin, RobotInfo};
pub use self::watcher::CatalogWatcher;
use crate::{Error, GameKind, Result, Runner};

/// How many files are probed at once. A library that hangs holds up only its own batch.
const BATCH: usize = 16;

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
    prober: Prober,
}

impl Catalog {
    /// Looks through the folders and the built-in robots. It blocks while child processes probe each library: some
    /// milliseconds as a rule, and up to the start time for one that hangs.
    pub fn scan(folders: &Folders, runner: &Runner) -> Self {
        Self::scan_with(folders, Prober::new(runner))
    }

    fn scan_with(folders: &Folders, prober: Prober) -> Self {
        let mut catalog = Self {
            robots: Vec::new(),
            shadowed: Vec::new(),
            refused: Vec::new(),
            prober,
        };
        for (origin, folder) in folders.iter() {
            let mut here = Vec::new();
            for batch in folders::candidates(folder).chunks(BATCH) {
                for (path, found) in batch.iter().zip(probe_all(&catalog.prober, batch, origin)) {
                    catalog.admit(path, found, &mut here);
                }
            }
        }
        catalog.admit(
            Path::new("(built in)"),
            catalog.prober.built_in(),
            &mut Vec::new(),
        );
        catalog
            .robots
            .sort_by_key(|robot| (robot.game, robot.name.to_lowercase()));
        catalog
    }

    /// Lists, shadows or refuses a file's robots. `here` holds those of its folder so far.
    fn admit(
        &mut self,
        path: &Path,
        found: std::result::Result<Vec<RobotInfo>, String>,
        here: &mut Vec<Arc<RobotInfo>>,
    ) {
        let mut refuse = |reason: &str| {
            self.refused.push(Refused {
                path: path.to_owned(),
                reason: plain(reason, 800),
            })
        };
        for robot in found
            .map_err(|reason| refuse(&reason))
            .unwrap_or_default()
            .into_iter()
            .map(Arc::new)
        {
            let is_namesake = |other: &&Arc<RobotInfo>| other.is_namesake_of(&robot);
            if let Some(first) = here.iter().find(is_namesake) {
                refuse(&format!(
                    "its robot `{}` has the same name as the one in {}; rename one, or remove one of the files",
                    robot.name,
                    first.place()
                ));
                continue;
            }
            let list = if self.robots.iter().any(|other| is_namesake(&other)) {
                &mut self.shadowed
            } else {
                &mut self.robots
            };
            list.push(Arc::clone(&robot));
            here.push(robot);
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
        robots_at(&Prober::new(runner), path)
    }
}

fn robots_at(prober: &Prober, path: &Path) -> Result<Vec<Arc<RobotInfo>>> {
    let path = if path.is_dir() {
        path.join(Manifest::FILE)
    } else {
        path.to_owned()
    };
    std::fs::metadata(&path).map_err(|error| Error::io("use", &path, &error))?;
    let found = prober
        .file(&path, Origin::Path)
        .map_err(|reason| Error::file("use", &path, reason))?;
    Ok(found.into_iter().map(Arc::new).collect())
}

fn probe_all(
    prober: &Prober,
    paths: &[PathBuf],
    origin: Origin,
) -> Vec<std::result::Result<Vec<RobotInfo>, String>> {
    thread::scope(|scope| {
        let threads: Vec<_> = paths
            .iter()
            .map(|path| scope.spawn(move || prober.file(path, origin)))
            .collect();
        threads
            .into_iter()
            .map(|thread| thread.join().expect("probing does not panic"))
            .collect()
    })
}

//! Keeps a run to the builds that it began with.
//!
//! A library's code is a private copy, but a program's files and a library's data are read where they lie. So their
//! stamps are looked at after each game, before the robots' `end` hooks. A game during which one changed is dropped.
//!
//! A change stops the run unless the robot made it itself. No system tells who wrote a file, so that is inferred. A file
//! is the robot's own if:
//!
//! - it is data, and changed while the robot was in its `end` hook;
//! - it changes again in each of some trial games;
//! - it is new data, and the robot wrote to some file in a game during which it appeared; or
//! - it is data, and the robot wrote to some file in a game during which it changed, but to none in a trial game.

use std::sync::{Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard};

use grab_host::{BuildFile, Entrant, Stamp};

use super::error::RunError;

/// In how many trial games in a row a robot must write a file for that to be its own.
const TRIALS: usize = 2;

pub(crate) struct BuildWatch {
    /// Those that are not known to be the robots' own.
    files: Mutex<Vec<WatchedFile>>,
    /// Held for reading during each game, and for writing while a change is looked into.
    turn: RwLock<()>,
}

#[derive(Clone)]
struct WatchedFile {
    /// The robot's index in the settings, and its name.
    robot: u8,
    name: String,
    file: BuildFile,
    /// Its stamp when it was last known to be unchanged.
    stamp: Stamp,
    /// Whether it has been saved with the same contents before.
    was_touched: bool,
    /// Whether its robot wrote to some file in a game during which this one changed.
    has_writer: bool,
}

impl WatchedFile {
    fn has_changed(&self) -> bool {
        self.file.stamp_now() != self.stamp
    }

    fn is_data_list(&self) -> bool {
        self.file.is_list() && !self.file.is_code()
    }

    fn refusal(&self) -> RunError {
        RunError::BuildChanged {
            path: self.file.changed_path().to_path_buf(),
            robot: self.name.clone(),
        }
    }
}

impl BuildWatch {
    pub(super) fn new(robots: &[Entrant]) -> Result<Self, RunError> {
        let mut files = Vec::new();
        for (robot, entrant) in (0..).zip(robots) {
            for file in entrant.robot().build_files()? {
                let name = entrant.seat().name;
                files.push(WatchedFile {
                    robot,
                    name,
                    file: file.clone(),
                    stamp: file.stamp.clone(),
                    has_writer: false,
                    was_touched: false,
                });
            }
        }
        Ok(Self {
            files: files.into(),
            turn: RwLock::default(),
        })
    }

    /// Must be held from the start of a game until its result is delivered.
    pub(super) fn hold(&self) -> RwLockReadGuard<'_, ()> {
        self.turn.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether a file of one of these robots has been written, by anyone.
    pub(super) fn has_changed(&self, robots: &[u8]) -> bool {
        self.files()
            .iter()
            .any(|watched| robots.contains(&watched.robot) && watched.has_changed())
    }

    /// Stops watching a robot's data files that have changed. It has just had the chance to write, so they are its own.
    pub(super) fn credit_to(&self, robot: u8) {
        let mut own = self.changed(&[robot]);
        own.retain(|watched| !watched.file.is_code());
        self.forget(&own);
    }

    /// Accepts the files that a robot has made while it started, as a wrapper that compiles it does.
    pub(super) fn accept_new_files(&self, robot: u8) {
        for watched in self.files().iter_mut() {
            if watched.robot == robot && watched.file.is_list() {
                watched.stamp = watched.file.stamp_now();
                watched.file.stamp = watched.stamp.clone();
            }
        }
    }

    /// Notes that a robot has written to some file in the game that has just been played.
    pub(super) fn note_writer(&self, robot: u8) {
        for watched in self.files().iter_mut() {
            if watched.robot == robot && watched.has_changed() {
                watched.has_writer = true;
            }
        }
    }

    /// Waits for all games to end, and finds out who changed these robots' files. `trial` plays a game with them, and
    /// returns those that wrote to some file in it.
    ///
    /// # Errors
    /// If it was not the robots, naming the file. The file then still counts as changed, for all jobs.
    pub(super) fn investigate(
        &self,
        robots: &[u8],
        mut trial: impl FnMut() -> Result<Vec<u8>, RunError>,
    ) -> Result<(), RunError> {
        let _alone = self.turn.write().unwrap_or_else(PoisonError::into_inner);
        self.settle_new_data(robots)?;
        let mut suspects = Vec::new();
        for watched in self.changed(robots) {
            // A robot that saves the same contents in every game gets its trials the second time.
            if watched.was_touched || !self.clear_if_same(&watched)? {
                suspects.push(watched);
            }
        }
        for _ in 0..TRIALS {
            if suspects.is_empty() {
                break;
            }
            for suspect in &mut suspects {
                suspect.stamp = suspect.file.stamp_now();
            }
            let writers = trial()?;
            let (rewritten, left_alone) = suspects.into_iter().partition(WatchedFile::has_changed);
            suspects = rewritten;
            for suspect in left_alone {
                let writes_rarely = suspect.has_writer && !writers.contains(&suspect.robot);
                if writes_rarely && !suspect.file.is_code() {
                    self.forget(&[suspect]);
                } else if !self.clear_if_same(&suspect)? {
                    return Err(suspect.refusal());
                }
            }
        }
        self.forget(&suspects);
        Ok(())
    }

    /// Trials tell nothing about new data, since a robot makes a file only once.
    fn settle_new_data(&self, robots: &[u8]) -> Result<(), RunError> {
        let mut own = Vec::from_iter(self.files().iter().filter(|it| it.has_writer).cloned());
        own.retain(WatchedFile::is_data_list);
        self.forget(&own);
        for list in self.changed(robots) {
            if list.is_data_list() && !self.clear_if_same(&list)? {
                return Err(list.refusal());
            }
        }
        Ok(())
    }

    fn changed(&self, robots: &[u8]) -> Vec<WatchedFile> {
        let files = self.files();
        let concerned = files
            .iter()
            .filter(|watched| robots.contains(&watched.robot));
        concerned
            .filter(|watched| watched.has_changed())
            .cloned()
            .collect()
    }

    /// Accepts a file's new stamp if it holds what it did at the start, and says whether it does.
    fn clear_if_same(&self, suspect: &WatchedFile) -> Result<bool, RunError> {
        let stamp = suspect.file.stamp_now();
        if !suspect.file.has_same_contents()? {
            return Ok(false);
        }
        for watched in self.files().iter_mut() {
            if watched.file.is_same_part(&suspect.file) {
                watched.stamp = stamp.clone();
                watched.was_touched = true;
                watched.has_writer = false;
            }
        }
        Ok(true)
    }

    /// Stops watching these files, also for other entrants that have them.
    fn forget(&self, own: &[WatchedFile]) {
        self.files().retain(|watched| {
            !own.iter()
                .any(|other| other.file.is_same_part(&watched.file))
        });
    }

    fn files(&self) -> MutexGuard<'_, Vec<WatchedFile>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

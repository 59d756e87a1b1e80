//! What all jobs of a run share.

use std::sync::atomic::{AtomicBool, Ordering};

use grab_host::{Entrant, Runner};

use super::backoff::ActiveJobs;
use super::builds::BuildWatch;
use super::error::RunError;
use crate::keep::Keep;
use crate::result::GameResult;
use crate::settings::Settings;

/// A run's settings and robots, and what its jobs have found out about them.
pub(crate) struct RunContext<'a> {
    pub(super) settings: &'a Settings,
    /// One for each of the settings' robots, as in the lists below.
    pub(super) robots: &'a [Entrant],
    pub(super) runner: &'a Runner,
    /// The robots that no worker may load: programs, and libraries that have changed a worker's process.
    pub(super) plays_apart: Vec<AtomicBool>,
    pub(super) builds: BuildWatch,
    pub(super) active_jobs: ActiveJobs,
    /// Where games are kept, if any are.
    pub(super) keep: Option<&'a Keep>,
    /// Whether each game with a fault is kept too.
    keeps_faults: bool,
    /// Set once no more results are wanted.
    stop: AtomicBool,
}

impl<'a> RunContext<'a> {
    pub(crate) fn new(
        settings: &'a Settings,
        robots: &'a [Entrant],
        runner: &'a Runner,
    ) -> Result<Self, RunError> {
        Ok(Self {
            settings,
            robots,
            runner,
            plays_apart: robots
                .iter()
                .map(|entrant| entrant.robot().is_program().into())
                .collect(),
            builds: BuildWatch::new(robots)?,
            active_jobs: ActiveJobs::default(),
            keep: None,
            keeps_faults: false,
            stop: AtomicBool::new(false),
        })
    }

    /// Has games kept. All are then played apart, since a worker cannot tell whose output is whose.
    pub(crate) fn keep_games(&mut self, keep: &'a Keep, with_faults: bool) {
        self.keep = Some(keep);
        self.keeps_faults = with_faults;
        for flag in &self.plays_apart {
            flag.store(true, Ordering::Relaxed);
        }
    }

    /// Where a game is to be kept, if it is.
    pub(super) fn keep_for(&self, game: &GameResult) -> Option<&'a Keep> {
        let is_faulty = self.keeps_faults && !game.faults.is_empty();
        self.keep.filter(|keep| is_faulty || keep.wants(game))
    }

    /// What this run has found out about its robots' files.
    pub(crate) fn into_builds(self) -> BuildWatch {
        self.builds
    }

    /// Takes that over from an earlier run of the same builds, so that a robot's own writing stays its own.
    pub(crate) fn go_on_watching(&mut self, builds: BuildWatch) {
        self.builds = builds;
    }

    /// Tells all jobs that no more results are wanted.
    pub(super) fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Whether a worker may play the game with this number.
    pub(super) fn suits_worker(&self, number: u64) -> bool {
        let plays_apart = |flag: &AtomicBool| flag.load(Ordering::Relaxed);
        if !self.plays_apart.iter().any(plays_apart) {
            return true;
        }
        let lineup = self.settings.lineup(number);
        !lineup
            .iter()
            .any(|&robot| plays_apart(&self.plays_apart[usize::from(robot)]))
    }
}

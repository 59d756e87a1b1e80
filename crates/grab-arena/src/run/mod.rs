//! Plays games on several cores.
//!
//! Each job is a thread here with a worker process, which loads the robots and plays whole games at full speed. If the
//! worker dies, comes near a limit or finds its process changed, nobody is blamed. The job plays that game again
//! *apart*: with a process for each robot, as the client does. That result counts.
//!
//! No game is delivered in which the machine failed a robot, or a robot's files changed.

mod apart;
mod beacon;
mod builds;
mod job;
mod messages;
mod patience;
mod queue;
mod referee;
mod stopwatch;
mod supervisor;
mod watched;
mod worker;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;

use grab_host::{Entrant, Error, Result, Runner};
use grab_play::Playable;

pub(crate) use self::apart::{check_starts, play_apart};
use self::builds::BuildWatch;
use self::job::Job;
use self::patience::Crew;
use self::queue::Queue;
pub use self::worker::run_if_worker;
use crate::result::GameResult;
use crate::settings::Settings;

/// What all jobs share.
pub(crate) struct Arena<'a> {
    settings: &'a Settings,
    /// One for each of the settings' robots, as in the lists below.
    robots: &'a [Entrant],
    runner: &'a Runner,
    /// The robots that no worker may load: programs, and libraries that have changed a worker's process.
    plays_apart: Vec<AtomicBool>,
    builds: BuildWatch,
    crew: Crew,
    /// Set once no more results are wanted.
    stop: AtomicBool,
}

impl<'a> Arena<'a> {
    pub(crate) fn new(
        settings: &'a Settings,
        robots: &'a [Entrant],
        runner: &'a Runner,
    ) -> Result<Self> {
        Ok(Self {
            settings,
            robots,
            runner,
            plays_apart: robots
                .iter()
                .map(|entrant| entrant.robot().is_program().into())
                .collect(),
            builds: BuildWatch::new(robots)?,
            crew: Crew::default(),
            stop: AtomicBool::new(false),
        })
    }

    /// Plays `count` games with these numbers, and hands over their results as they come, until told to stop.
    pub(crate) fn play<G: Playable>(
        &self,
        numbers: impl Iterator<Item = u64> + Send,
        count: u64,
        jobs: usize,
        mut receive: impl FnMut(Vec<GameResult>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let jobs = count.min(jobs as u64);
        let queue = Mutex::new(Queue::new(numbers, count, jobs, self.settings));
        let (sender, results) = mpsc::sync_channel(jobs as usize);
        thread::scope(|scope| {
            let run = || {
                for _ in 0..jobs {
                    let sender = sender.clone();
                    let job = || Job::<G>::new(self, sender).work(&queue);
                    let thread = thread::Builder::new().name("arena job".into());
                    thread.spawn_scoped(scope, job).map_err(|error| {
                        Error::new(format!(
                            "cannot start {jobs} jobs ({error}); ask for fewer with --jobs"
                        ))
                    })?;
                }
                drop(sender);
                for games in results {
                    if receive(games?)?.is_break() {
                        break;
                    }
                }
                Ok(())
            };
            let outcome = run();
            self.stop.store(true, Ordering::Relaxed);
            outcome
        })
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Whether a worker may play the game with this number.
    fn suits_worker(&self, number: u64) -> bool {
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

//! Plays games on several cores.
//!
//! Each job is a thread here with a worker process, which loads the robots and plays whole games at full speed. If the
//! worker dies or comes near a limit, nobody is blamed: the job plays that game again with a process for each robot, as
//! the client does, and that result counts.

mod beacon;
mod job;
mod pipe;
mod referee;
mod separate;
mod stopwatch;
mod supervisor;
mod worker;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;

use grab_host::{Entrant, Error, Hosted, Result, Runner};

use self::job::{Job, Queue};
pub(crate) use self::referee::play;
pub(crate) use self::separate::{Apart, check_starts};
pub use self::worker::run_if_worker;
use crate::result::GameResult;
use crate::settings::Settings;

/// What all jobs share.
pub(crate) struct Arena<'a> {
    pub(crate) settings: &'a Settings,
    /// One for each of the settings' robots.
    pub(crate) robots: &'a [Entrant],
    pub(crate) runner: &'a Runner,
    /// Set once no more results are wanted.
    pub(crate) stop: AtomicBool,
}

impl Arena<'_> {
    /// Plays `count` games with these numbers, and hands over their results as they come, until told to stop.
    pub(crate) fn play<G: Hosted>(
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
            let received = (|| {
                for _ in 0..jobs {
                    let (sender, queue) = (sender.clone(), &queue);
                    let job = move || Job::<G>::new(self, sender).work(queue);
                    thread::Builder::new()
                        .name("arena job".into())
                        .spawn_scoped(scope, job)
                        .map_err(|error| {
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
            })();
            self.stop.store(true, Ordering::Relaxed);
            received
        })
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

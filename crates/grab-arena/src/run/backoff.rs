//! Waits out the machine's troubles, such as a full temporary folder or too few open files.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use grab_host::Trouble;

use super::error::RunError;

/// A run stops once none of its jobs has been able to play for this long.
const LIMIT: Duration = Duration::from_secs(10);
const FIRST_PAUSE: Duration = Duration::from_millis(20);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// Counts the jobs that are able to play. While there is one, the others wait without a limit, since it may be using
/// what they lack.
#[derive(Default)]
pub(super) struct ActiveJobs {
    count: AtomicUsize,
}

/// One job's wait.
pub(super) struct Backoff<'a> {
    active_jobs: &'a ActiveJobs,
    /// `None` while this job is able to play. Otherwise, since when no job has been.
    troubled_since: Option<Instant>,
    pause: Duration,
}

impl<'a> Backoff<'a> {
    pub(super) fn new(active_jobs: &'a ActiveJobs) -> Self {
        active_jobs.count.fetch_add(1, Ordering::SeqCst);
        Self {
            active_jobs,
            troubled_since: None,
            pause: FIRST_PAUSE,
        }
    }

    /// Notes that the job has played a game.
    pub(super) fn reset(&mut self) {
        if self.troubled_since.take().is_some() {
            self.active_jobs.count.fetch_add(1, Ordering::SeqCst);
        }
        self.pause = FIRST_PAUSE;
    }

    /// Pauses before the job's next try, or gives up.
    pub(super) fn wait(&mut self, trouble: Trouble) -> Result<(), RunError> {
        if self.troubled_since.is_none() {
            self.active_jobs.count.fetch_sub(1, Ordering::SeqCst);
        }
        if self.active_jobs.count.load(Ordering::SeqCst) > 0 {
            self.troubled_since = None;
        }
        let since = self.troubled_since.get_or_insert_with(Instant::now);
        if since.elapsed() > LIMIT {
            return Err(RunError::GaveUp(trouble));
        }
        thread::sleep(self.pause);
        self.pause = LONGEST_PAUSE.min(2 * self.pause);
        Ok(())
    }
}

impl Drop for Backoff<'_> {
    fn drop(&mut self) {
        if self.troubled_since.is_none() {
            self.active_jobs.count.fetch_sub(1, Ordering::SeqCst);
        }
    }
}

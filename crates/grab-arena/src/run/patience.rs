//! Waits out the machine's troubles, such as a full temporary folder or too few open files.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use grab_host::{Error, Result, Trouble};

/// A run stops once none of its jobs has been able to play for this long.
const LIMIT: Duration = Duration::from_secs(10);
const FIRST_PAUSE: Duration = Duration::from_millis(20);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// Counts the jobs that are getting on. While there is one, the others wait: it may hold what they lack.
#[derive(Default)]
pub(super) struct Crew {
    untroubled: AtomicUsize,
}

/// One job's wait.
pub(super) struct Patience<'a> {
    crew: &'a Crew,
    /// Since when no job has been getting on, if this one is not.
    troubled_since: Option<Instant>,
    pause: Duration,
}

impl<'a> Patience<'a> {
    pub(super) fn new(crew: &'a Crew) -> Self {
        crew.untroubled.fetch_add(1, Ordering::SeqCst);
        Self {
            crew,
            troubled_since: None,
            pause: FIRST_PAUSE,
        }
    }

    /// Notes that the job has played a game.
    pub(super) fn reset(&mut self) {
        if self.troubled_since.take().is_some() {
            self.crew.untroubled.fetch_add(1, Ordering::SeqCst);
        }
        self.pause = FIRST_PAUSE;
    }

    /// Pauses before the job's next try, or gives up.
    pub(super) fn wait(&mut self, trouble: &Trouble) -> Result<()> {
        if self.troubled_since.is_none() {
            self.crew.untroubled.fetch_sub(1, Ordering::SeqCst);
        }
        if self.crew.untroubled.load(Ordering::SeqCst) > 0 {
            self.troubled_since = None;
        }
        if self
            .troubled_since
            .get_or_insert_with(Instant::now)
            .elapsed()
            > LIMIT
        {
            return Err(Error::new(format!(
                "{trouble}. No robot was blamed, and no game that it spoilt was counted"
            )));
        }
        thread::sleep(self.pause);
        self.pause = LONGEST_PAUSE.min(2 * self.pause);
        Ok(())
    }
}

impl Drop for Patience<'_> {
    fn drop(&mut self) {
        if self.troubled_since.is_none() {
            self.crew.untroubled.fetch_sub(1, Ordering::SeqCst);
        }
    }
}

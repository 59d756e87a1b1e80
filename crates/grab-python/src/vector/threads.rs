//! Shares work among threads without the GIL, and stops it at Ctrl-C.
//!
//! The threads last for one call. That costs little beside a step of many games, and nothing is left running when the
//! process forks.

use std::convert::Infallible;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::error::{Error, Result};

const SIGNALS_EVERY: Duration = Duration::from_millis(50);
/// Each thread takes about this many shares, so that none is left with much when the others have finished.
const SHARES_PER_THREAD: usize = 32;
/// As much as a robot has in a process of its own.
const STACK: usize = 16 << 20;

/// Tells a thread when to stop.
pub(super) struct Lookout<'a> {
    first_error: &'a OnceLock<Error>,
    /// When to run Python's signal handlers next. Only the calling thread does.
    signals_due: Option<Instant>,
}

impl Lookout<'_> {
    #[inline]
    pub(super) fn check(&mut self) -> Result<()> {
        if self.first_error.get().is_some() {
            return Err(Error::Stopped);
        }
        if self.signals_due.is_some_and(|due| Instant::now() >= due) {
            Python::attach(|py| py.check_signals())?;
            self.signals_due = Some(Instant::now() + SIGNALS_EVERY);
        }
        Ok(())
    }

    fn report(&self, result: Result<()>) {
        if let Err(error) = result {
            let _ = self.first_error.set(error);
        }
    }
}

/// Does `work` for each task, on this thread and `threads - 1` others. The first error stops them all.
pub(super) fn run<T: Send>(
    py: Python<'_>,
    tasks: &mut [T],
    threads: usize,
    work: impl Fn(&mut T, &mut Lookout<'_>) -> Result<()> + Sync,
) -> Result<()> {
    let threads = threads.min(tasks.len()).max(1);
    let share = tasks.len().div_ceil(threads * SHARES_PER_THREAD).max(1);
    let shares = Mutex::new(tasks.chunks_mut(share));
    let next_share = || shares.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work_through = |lookout: &mut Lookout<'_>| {
        while let Some(share) = next_share() {
            for task in share {
                lookout.check()?;
                work(task, lookout)?;
            }
        }
        Ok(())
    };
    let first_error = OnceLock::new();
    py.detach(|| run_on_threads(threads, &first_error, &work_through));
    first_error.into_inner().map_or(Ok(()), Err)
}

fn run_on_threads(
    threads: usize,
    first_error: &OnceLock<Error>,
    work: &(dyn Fn(&mut Lookout<'_>) -> Result<()> + Sync),
) {
    let mut lookout = Lookout {
        first_error,
        signals_due: Some(Instant::now() + SIGNALS_EVERY),
    };
    // Nothing is sent. The channel closes when the last of the other threads has finished.
    let (is_working, all_finished) = mpsc::channel::<Infallible>();
    thread::scope(|scope| {
        for _ in 1..threads {
            let is_working = is_working.clone();
            let helper = move || {
                let _is_working = is_working;
                let mut lookout = Lookout {
                    first_error,
                    signals_due: None,
                };
                let result = work(&mut lookout);
                lookout.report(result);
            };
            let builder = thread::Builder::new().stack_size(STACK);
            if let Err(error) = builder.spawn_scoped(scope, helper) {
                lookout.report(Err(PyErr::from(error).into()));
                break;
            }
        }
        drop(is_working);
        let result = work(&mut lookout);
        lookout.report(result);
        while let Err(RecvTimeoutError::Timeout) = all_finished.recv_timeout(SIGNALS_EVERY) {
            let result = lookout.check();
            lookout.report(result);
        }
    });
}

//! Writes files on a thread of its own, so that a slow disk never holds up a frame.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use crate::task::Waker;

type Work = Box<dyn FnOnce() -> Result<(), String> + Send>;

type Order = (PathBuf, Work);

/// The thread. Dropping it waits until all is written.
pub(crate) struct Writer {
    running: Option<(Sender<Order>, JoinHandle<()>)>,
    failures: Receiver<String>,
}

impl Writer {
    /// Starts the thread.
    pub(crate) fn start(waker: Waker) -> Self {
        let (jobs, queue) = mpsc::channel();
        let (report, failures) = mpsc::channel();
        let fail = move |failure| {
            if report.send(failure).is_ok() {
                waker.wake();
            }
        };
        Self {
            running: Some((jobs, std::thread::spawn(move || serve(&queue, fail)))),
            failures,
        }
    }

    /// Queues the work that writes `file`. It replaces any work for that file that still waits.
    pub(crate) fn queue(
        &self,
        file: PathBuf,
        work: impl FnOnce() -> Result<(), String> + Send + 'static,
    ) {
        if let Some((jobs, _)) = &self.running {
            // The thread is gone only after a panic, which has been reported.
            let _ = jobs.send((file, Box::new(work)));
        }
    }

    /// What could not be written. A file that keeps failing is reported once.
    pub(crate) fn failures(&self) -> Vec<String> {
        self.failures.try_iter().collect()
    }
}

fn serve(queue: &Receiver<Order>, fail: impl Fn(String)) {
    let mut failing = HashSet::new();
    while let Ok(first) = queue.recv() {
        let mut batch = vec![first];
        for job in queue.try_iter() {
            batch.retain(|(file, _)| *file != job.0);
            batch.push(job);
        }
        for (file, work) in batch {
            match work() {
                Ok(()) => drop(failing.remove(&file)),
                Err(failure) if failing.insert(file) => fail(failure),
                Err(_) => {}
            }
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.running.take() {
            drop(jobs);
            let _ = thread.join();
        }
        self.failures()
            .iter()
            .for_each(|failure| eprintln!("error: {failure}"));
    }
}

//! Writes files on a thread of its own, so that a slow disk never holds up a frame.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::Waker;
use std::thread::JoinHandle;

use crate::Error;

/// What could not be written.
#[derive(Debug, thiserror::Error)]
pub(super) enum SaveError {
    #[error("Your settings were not saved: {0}.")]
    Settings(Error),
    #[error(
        "The game was not saved: {0}. The last good autosave is kept, and the next round tries again."
    )]
    Autosave(Error),
    #[error("The game was not added to the history: {0}.")]
    History(Error),
    #[error(
        "Your progress was not saved: {0}. It is saved again from the history at the next start."
    )]
    Progress(Error),
    #[error("The game was not deleted: {0}.")]
    Deletion(Error),
}

/// The work that writes a file.
struct Write {
    file: PathBuf,
    work: Box<dyn FnOnce() -> Result<(), SaveError> + Send>,
}

/// The thread. Dropping it waits until all is written.
pub(super) struct Writer {
    running: Option<(Sender<Write>, JoinHandle<()>)>,
    failures: Arc<Mutex<Vec<SaveError>>>,
}

impl Writer {
    /// Starts the thread. `waker` is woken when something has failed.
    pub(super) fn start(waker: Waker) -> Self {
        let (sender, queue) = mpsc::channel();
        let failures = Arc::new(Mutex::new(Vec::new()));
        let shared = Arc::clone(&failures);
        let report = move |failure| {
            shared
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push(failure);
            waker.wake_by_ref();
        };
        let thread = std::thread::spawn(move || serve(&queue, report));
        Self {
            running: Some((sender, thread)),
            failures,
        }
    }

    /// Queues the work that writes `file`. It replaces any work for that file that still waits.
    pub(super) fn queue(
        &self,
        file: PathBuf,
        work: impl FnOnce() -> Result<(), SaveError> + Send + 'static,
    ) {
        if let Some((sender, _)) = &self.running {
            // The thread is gone only after a panic, which has been reported.
            let _ = sender.send(Write {
                file,
                work: Box::new(work),
            });
        }
    }

    /// What could not be written. A file that keeps failing is reported once.
    pub(super) fn take_failures(&self) -> Vec<SaveError> {
        std::mem::take(&mut self.failures.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

fn serve(queue: &Receiver<Write>, report: impl Fn(SaveError)) {
    let mut failing = HashSet::new();
    while let Ok(first) = queue.recv() {
        let mut batch = vec![first];
        for newer in queue.try_iter() {
            batch.retain(|write| write.file != newer.file);
            batch.push(newer);
        }
        for Write { file, work } in batch {
            let Err(failure) = work() else {
                failing.remove(&file);
                continue;
            };
            let is_new = failing.insert(file);
            if is_new {
                report(failure);
            }
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.running.take() {
            drop(sender);
            let _ = thread.join();
        }
        for failure in self.take_failures() {
            eprintln!("error: {failure}");
        }
    }
}

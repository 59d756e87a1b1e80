//! Work on other threads, and waking the window when it is done.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Lets any thread ask for a frame.
#[derive(Clone, Default)]
pub(crate) struct Waker(Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>);

impl Waker {
    /// Says how the window is woken. Only the first call counts.
    pub(crate) fn connect(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.0.get_or_init(|| Box::new(wake));
    }

    /// Asks for a frame.
    pub(crate) fn wake(&self) {
        if let Some(wake) = self.0.get() {
            wake();
        }
    }

    /// [`wake`](Waker::wake) as a callback.
    pub(crate) fn callback(&self) -> impl Fn() + Clone + Send + Sync + use<> {
        let waker = self.clone();
        move || waker.wake()
    }
}

/// A result that another thread is working out. Dropping it tells that thread to stop.
pub(crate) struct Task<T> {
    result: Receiver<Result<T, String>>,
    progress: Arc<Progress>,
}

/// What a [`Task`]'s work shares with the window.
pub(crate) struct Progress {
    abandoned: AtomicBool,
    done: Mutex<f32>,
    waker: Waker,
}

impl Progress {
    /// Progress for work that nobody has begun to watch.
    pub(crate) fn new(waker: &Waker) -> Self {
        Self {
            abandoned: false.into(),
            done: 0.0.into(),
            waker: waker.clone(),
        }
    }

    /// Reports the share of the work that is done.
    ///
    /// # Errors
    /// If nobody waits for the result any more.
    pub(crate) fn reach(&self, share: f32) -> Result<(), String> {
        const NOTICEABLE: f32 = 0.02;
        let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
        if share - *done >= NOTICEABLE {
            *done = share;
            self.waker.wake();
        }
        if self.abandoned.load(Ordering::Relaxed) {
            Err("the work was cancelled".to_owned())
        } else {
            Ok(())
        }
    }
}

impl<T: Send + 'static> Task<T> {
    /// Starts the work.
    pub(crate) fn spawn(
        waker: &Waker,
        work: impl FnOnce(&Progress) -> Result<T, String> + Send + 'static,
    ) -> Self {
        let progress = Arc::new(Progress::new(waker));
        let (sender, result) = mpsc::channel();
        let shared = Arc::clone(&progress);
        std::thread::spawn(move || {
            if sender.send(work(&shared)).is_ok() {
                shared.waker.wake();
            }
        });
        Self { result, progress }
    }

    /// The share of the work that is done.
    pub(crate) fn progress(&self) -> f32 {
        *self
            .progress
            .done
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// If the task in `slot` has finished, empties the slot and returns the result.
    pub(crate) fn finished(slot: &mut Option<Self>) -> Option<Result<T, String>> {
        let result = match slot.as_ref()?.result.try_recv() {
            Ok(result) => result,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => {
                Err("the work crashed; the crash log has the details".to_owned())
            }
        };
        *slot = None;
        Some(result)
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.abandoned.store(true, Ordering::Relaxed);
    }
}

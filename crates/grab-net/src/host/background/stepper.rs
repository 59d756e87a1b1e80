//! A thread that steps a value whenever it is woken.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use crate::host::wake::SharedWake;
use crate::system::Wake;

/// A value, and the thread that steps it whenever it is woken.
pub(super) struct Stepper<T> {
    // Declared first, so that the thread has ended when the value is dropped.
    driver: StepThread,
    value: Arc<Mutex<T>>,
}

impl<T: Send + 'static> Stepper<T> {
    /// Starts the thread. `step` must not wait, and returns how long it may be left alone unless the thread is woken.
    ///
    /// From now on `wake` wakes the thread, and the thread calls the callback that was in it after each step.
    pub(super) fn start(value: T, wake: SharedWake, step: fn(&mut T) -> Duration) -> Self {
        let value = Arc::new(Mutex::new(value));
        let is_stopped = Arc::new(AtomicBool::new(false));
        // One waiting signal is enough, since the step that follows it takes in all that has happened.
        let (signal, signals) = mpsc::sync_channel(1);
        let owners_wake = wake.replace(Arc::new({
            let signal = signal.clone();
            move || {
                let _ = signal.try_send(());
            }
        }));
        let thread = std::thread::spawn({
            let value = Arc::clone(&value);
            let is_stopped = Arc::clone(&is_stopped);
            let owners_wake = Arc::clone(&owners_wake);
            move || {
                while !is_stopped.load(Ordering::Acquire) {
                    let pause = step(&mut lock(&value));
                    owners_wake();
                    // The driver has a sender, so this fails only by running out of time.
                    let _ = signals.recv_timeout(pause);
                }
            }
        });
        let driver = StepThread {
            thread: Some(thread),
            signal,
            is_stopped,
            wake,
            owners_wake,
        };
        Self { driver, value }
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, T> {
        lock(&self.value)
    }

    /// Has the thread step the value, which has been changed from outside.
    pub(super) fn wake(&self) {
        self.driver.wake();
    }

    /// Ends the thread, and returns the value with its old callback.
    pub(super) fn stop(self) -> T {
        drop(self.driver);
        let value = Arc::into_inner(self.value).expect("only the thread shared the value");
        value.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

fn lock<T>(value: &Mutex<T>) -> MutexGuard<'_, T> {
    value.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The thread of a [`Stepper`], which ends when this is dropped.
struct StepThread {
    thread: Option<JoinHandle<()>>,
    signal: SyncSender<()>,
    is_stopped: Arc<AtomicBool>,
    wake: SharedWake,
    owners_wake: Wake,
}

impl StepThread {
    fn wake(&self) {
        // If the channel is full, a signal is on its way already.
        let _ = self.signal.try_send(());
    }
}

impl Drop for StepThread {
    fn drop(&mut self) {
        self.wake.replace(Arc::clone(&self.owners_wake));
        self.is_stopped.store(true, Ordering::Release);
        self.wake();
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

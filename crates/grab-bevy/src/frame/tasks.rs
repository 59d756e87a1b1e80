//! An idle window draws no frames, so work that ends in the background has to wake it.

use std::panic::AssertUnwindSafe;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use bevy::prelude::*;
use bevy::tasks::futures_lite::FutureExt;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use grab_play::platform::PlatformError;

#[derive(Debug, thiserror::Error)]
#[error("the work crashed; the crash log has the details")]
struct Crashed;

/// Asks for a frame, from any thread.
#[derive(Resource, Clone, Deref)]
pub(crate) struct WindowWaker(pub Waker);

impl WindowWaker {
    /// The same as a callback.
    #[allow(dead_code, reason = "only the desktop uses it")]
    pub(crate) fn callback(&self) -> impl Fn() + Clone + Send + Sync + use<> {
        let waker = self.0.clone();
        move || waker.wake_by_ref()
    }

    /// Starts work in Bevy's task pool, and asks for a frame in which to [`poll`](Self::poll) it. Dropping the task
    /// cancels the work.
    pub(crate) fn spawn<T, E>(
        &self,
        work: impl Future<Output = Result<T, E>> + Send + 'static,
    ) -> Task<Result<T, E>>
    where
        T: Send + 'static,
        E: From<PlatformError> + Send + 'static,
    {
        self.wake_by_ref();
        AsyncComputeTaskPool::get().spawn(async {
            // Bevy would pass a panic on to the window, and so end the game in play.
            let result = AssertUnwindSafe(work).catch_unwind().await;
            result.unwrap_or_else(|_| Err(PlatformError::from(Crashed).into()))
        })
    }

    /// The result of a task that has finished, which must not be polled again. Any other wakes the window when it does.
    pub(crate) fn poll<T>(&self, task: &mut Task<T>) -> Option<T> {
        match Future::poll(Pin::new(task), &mut Context::from_waker(self)) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }

    /// The same for a task in a slot, which is emptied when the task has finished.
    pub(crate) fn take_finished<T>(&self, slot: &mut Option<Task<T>>) -> Option<T> {
        let result = self.poll(slot.as_mut()?)?;
        *slot = None;
        Some(result)
    }
}

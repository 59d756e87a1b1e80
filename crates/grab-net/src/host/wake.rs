//! How connections and robots tell whoever drives a hosted game that there is something to take in.

use std::sync::{Arc, Mutex, PoisonError};

use crate::system::Wake;

/// A callback that can be replaced while other threads hold clones of it.
#[derive(Clone)]
pub(super) struct SharedWake(Arc<Mutex<Wake>>);

impl SharedWake {
    pub(super) fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Arc::new(Mutex::new(Arc::new(wake))))
    }

    /// A callback that calls whichever one is in place at the time.
    pub(super) fn callback(&self) -> impl Fn() + Send + Sync + use<> {
        let shared = Arc::clone(&self.0);
        move || {
            let wake = Arc::clone(&shared.lock().unwrap_or_else(PoisonError::into_inner));
            wake();
        }
    }

    /// Puts another callback in place, and returns the one before.
    pub(super) fn replace(&self, wake: Wake) -> Wake {
        let mut current = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::replace(&mut current, wake)
    }
}

//! How far a long piece of work has come.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

/// A share from 0 to 1, which the work sets and a progress bar reads. A clone is the same share.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<AtomicU32>);

impl Progress {
    /// The share that is done.
    pub fn share(&self) -> f32 {
        f32::from_bits(self.0.load(Ordering::Relaxed))
    }

    /// Says that `done` of `all` steps are done.
    pub fn set(&self, done: usize, all: usize) {
        let share = done as f32 / all.max(1) as f32;
        self.0.store(share.to_bits(), Ordering::Relaxed);
    }
}

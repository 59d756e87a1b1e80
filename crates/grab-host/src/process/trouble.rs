//! Failures that are the machine's and no robot's.

use std::sync::{Arc, Mutex, PoisonError};

/// What kept this program from running a robot. It is never counted against that robot.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Trouble {
    /// A scratch folder could not be made or filled.
    #[error(
        "cannot use the temporary folder {folder} ({cause}); make room there, or set TMPDIR to another"
    )]
    Scratch {
        /// Where scratch folders are made.
        folder: String,
        /// The system's words.
        cause: String,
    },
    /// The system gave no process, thread, memory or open file.
    #[error(
        "this machine cannot run another robot ({cause}); lower --jobs, close some programs, or raise its limits"
    )]
    Resources {
        /// The system's words.
        cause: String,
    },
    /// The thread that waits for a robot has died.
    #[error("the thread that runs {robot} has died, which is a bug in Grab; please report it")]
    DeadThread {
        /// The robot's name.
        robot: String,
    },
}

/// Holds the [`Trouble`] that a robot's process has met. Clones share the same slot.
///
/// The match loop knows only faults, so a robot that meets trouble answers with one. Whoever drives the match must look
/// here before counting that fault.
#[derive(Clone, Debug, Default)]
pub struct TroubleSlot(Arc<Mutex<Option<Trouble>>>);

impl TroubleSlot {
    pub(super) fn put(&self, trouble: Trouble) {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .get_or_insert(trouble);
    }

    /// Whether there is trouble to be taken.
    pub fn is_filled(&self) -> bool {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .is_some()
    }

    /// Empties the slot.
    ///
    /// # Errors
    /// With the first trouble since it was last emptied.
    pub fn check(&self) -> Result<(), Trouble> {
        match self.0.lock().unwrap_or_else(PoisonError::into_inner).take() {
            Some(trouble) => Err(trouble),
            None => Ok(()),
        }
    }
}

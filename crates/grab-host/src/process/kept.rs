//! Programs that wait for their next game, as their manifests ask.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use grab_game::MAX_PLAYERS;

use super::link::Link;
use crate::Entrant;

/// Enough for the largest game. In a larger field, the process that has waited longest is ended.
const MOST_KEPT: usize = MAX_PLAYERS;

/// Processes between two games. Clones share them, and they end with the last clone.
#[derive(Clone, Default)]
pub struct KeptProcesses(Arc<Mutex<VecDeque<(Entrant, Link)>>>);

impl KeptProcesses {
    /// Ends all of them.
    pub fn clear(&self) {
        self.waiting().clear();
    }

    pub(super) fn put(&self, entrant: Entrant, link: Link) {
        let mut waiting = self.waiting();
        if waiting.len() == MOST_KEPT {
            waiting.pop_front();
        }
        waiting.push_back((entrant, link));
    }

    /// A process that has played this robot with these parameters.
    pub(super) fn take(&self, wanted: &Entrant) -> Option<Link> {
        let mut waiting = self.waiting();
        let index = waiting.iter().position(|(entrant, _)| entrant == wanted)?;
        let (_, link) = waiting.remove(index)?;
        Some(link)
    }

    fn waiting(&self) -> MutexGuard<'_, VecDeque<(Entrant, Link)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

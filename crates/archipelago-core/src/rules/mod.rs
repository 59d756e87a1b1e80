//! The rules: how a position changes.

mod apply;
mod legal;
mod pirates;
mod scoring;
mod turn;

pub use turn::{ELIMINATION_ROUNDS, LAST_ROUND, ROUNDS_PER_MOON};

use crate::{ArchipelagoView, Event};

impl ArchipelagoView {
    fn log(&mut self, event: Event) {
        self.frame.events.push(&event);
    }
}

//! The rules: how a position changes.

mod apply;
mod barter;
mod legal;
mod pirates;
mod scoring;
mod tax;
mod turn;

use crate::{ArchipelagoView, Event};

impl ArchipelagoView {
    fn log(&mut self, event: Event) {
        self.frame.events.push(&event);
    }
}

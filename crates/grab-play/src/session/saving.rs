//! Stores a session: in the autosave while it runs, and in the history when it ends or is put aside.

use std::time::Duration;

use grab_game::{Game, View};
use grab_match::Record;
use jiff::Timestamp;

use super::state::Session;
use crate::details::GameDetails;
use crate::games::archipelago::standing::StandingOrders;
use crate::history::{Entry, History};
use crate::platform::{RecordText, Storage};

/// When rounds follow each other faster than this by themselves, not each one is saved.
const SAVE_INTERVAL: Duration = Duration::from_millis(100);

impl<G: GameDetails> Session<G> {
    /// Has these standing orders saved with the game.
    pub fn keep_orders(&mut self, orders: StandingOrders) {
        self.attempt.orders = orders;
        self.source.keep_notes(&self.attempt);
        self.is_unsaved = true;
    }

    /// Saves the game if it has moved on. If it is too soon for that, returns how long to wait before calling again.
    pub fn autosave(&mut self, storage: &mut dyn Storage, now: Duration) -> Option<Duration> {
        if !self.is_unsaved || self.is_spare {
            return None;
        }
        if self.pace.is_running() && !self.is_over() && now < self.next_save {
            return Some(self.next_save - now);
        }
        self.next_save = now + SAVE_INTERVAL;
        self.save_now(storage);
        None
    }

    /// Saves the game if it has moved on. A game with other machines is saved by its host.
    pub fn save_now(&mut self, storage: &mut dyn Storage) {
        if self.is_spare {
            return;
        }
        if self.is_unsaved
            && !self.source.is_shared()
            && let Some(record) = self.record()
        {
            storage.autosave(text_of(record), &self.attempt);
        }
        self.is_unsaved = false;
    }

    /// The game as the history would keep it now. A guest has no record before the end.
    pub fn as_past_game(&self, now: Timestamp) -> Option<(Entry, RecordText)> {
        let record = self.record()?;
        let entry = Entry::new(
            record,
            self.attempt.clone(),
            self.verdict(),
            self.view().round(),
            now,
        );
        Some((entry, text_of(record)))
    }

    /// Adds the game to the history as it stands. Returns whether it could: a guest has no record before the end.
    pub fn add_to_history(
        &self,
        history: &mut History,
        storage: &mut dyn Storage,
        now: Timestamp,
    ) -> bool {
        let Some((entry, record)) = self.as_past_game(now) else {
            return false;
        };
        storage.add_to_history(&entry, record);
        history.add(entry);
        true
    }
}

fn text_of<G: Game>(record: &Record<G>) -> RecordText {
    let record = record.clone();
    Box::new(move || record.to_ron())
}

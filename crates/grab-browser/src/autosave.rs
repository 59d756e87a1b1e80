//! The autosaves of the tabs.
//!
//! Each page that loads has a new slot, so no two tabs ever write to the same one. It moves the game of a closed tab
//! into that.

use grab_match::notation;
use grab_play::attempt::{self, Attempt};
use grab_play::platform::StoredGame;
use grab_play::stored;

use crate::promise::BrowserError;
use crate::store;

/// The ends of the names of a slot's files. The last holds the time of its latest save, in milliseconds.
const RECORD: &str = ".autosave.ron";
const ATTEMPT: &str = ".attempt.ron";
const TIME: &str = ".time";

/// This tab's slot.
pub(crate) struct Autosave {
    slot: String,
    /// The games of tabs that have been closed. The one to go on with is the last.
    closed: Vec<StoredGame>,
}

impl Autosave {
    /// A slot that knows of no other.
    pub(crate) fn new(id: u64) -> Self {
        Self {
            slot: format!("saves/{id:016x}"),
            closed: Vec::new(),
        }
    }

    /// Claims the slot, and looks for those of closed tabs.
    pub(crate) async fn claim(&mut self) -> Result<(), BrowserError> {
        let open = store::claim_slot(&self.slot).await?;
        let before_reload = store::swap_slot(&self.slot)?;
        let mut closed = Vec::new();
        for (name, time) in store::small_files(TIME) {
            let slot = name.trim_end_matches(TIME).to_owned();
            if !open.contains(&slot) {
                let is_own = before_reload.as_ref() == Some(&slot);
                closed.push((is_own, time.parse::<u64>().ok(), slot));
            }
        }
        closed.sort();
        self.closed = closed.iter().map(|(.., slot)| game_in(slot)).collect();
        Ok(())
    }

    pub(crate) fn closed(&self) -> &[StoredGame] {
        &self.closed
    }

    /// Moves the last of the closed tabs' games, which has this record, into this tab's slot.
    pub(crate) fn take_over(&mut self, record: &[u8]) {
        let Some(game) = self.closed.pop() else {
            return;
        };
        self.save(record, &game.attempt.unwrap_or_default());
        let file = game.file.to_string_lossy();
        for ending in [RECORD, ATTEMPT, TIME] {
            store::remove(&format!("{}{ending}", file.trim_end_matches(RECORD)));
        }
    }

    pub(crate) fn save(&self, record: &[u8], attempt: &Attempt) {
        let slot = &self.slot;
        store::write_large(&format!("{slot}{RECORD}"), record);
        store::write_small(&format!("{slot}{ATTEMPT}"), &notation::write(attempt, 1));
        store::write_small(&format!("{slot}{TIME}"), &js_sys::Date::now().to_string());
    }
}

fn game_in(slot: &str) -> StoredGame {
    let attempt = store::read_small(&format!("{slot}{ATTEMPT}"));
    StoredGame {
        file: format!("{slot}{RECORD}").into(),
        attempt: attempt.and_then(|text| stored::read(&text, attempt::VERSION).ok()),
    }
}

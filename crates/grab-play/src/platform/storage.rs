//! What is kept from one start to the next.

use std::path::PathBuf;
use std::pin::Pin;

use super::error::PlatformError;
use crate::attempt::Attempt;
use crate::history::{Entry, History};
use crate::settings::Settings;
use crate::trophies::{Trophies, Trophy};

/// Writes a record out. For a long game that takes a while, so storage does it in the background.
pub type RecordText = Box<dyn FnOnce() -> String + Send>;

/// Reads a record in. For a long game that takes a while, so it is awaited in a task.
pub type RecordReader = Pin<Box<dyn Future<Output = Result<String, PlatformError>> + Send>>;

/// A record that can be opened.
#[derive(Clone, Debug)]
pub struct StoredGame {
    /// Where it is: its path, or in a browser the name that it is stored under.
    pub file: PathBuf,
    /// What was stored beside it.
    pub attempt: Option<Attempt>,
}

/// Keeps the settings, the game in progress and the history. Saving never holds up the caller.
pub trait Storage: Send + Sync {
    /// Where everything is kept, in words for the player, such as "in this browser".
    fn place(&self) -> String;

    /// Saves the settings, if they have changed.
    fn save_settings(&mut self, settings: &Settings);

    /// Saves the game in progress.
    fn autosave(&mut self, record: RecordText, attempt: &Attempt);

    /// The games that were in progress in other windows, which have since been closed.
    fn left_over(&self) -> &[StoredGame];

    /// Stores a game of the history, in place of any earlier state of it.
    fn add_to_history(&mut self, entry: &Entry, record: RecordText);

    /// Deletes a game of the history, its record too, even if it has not been written yet.
    fn remove_from_history(&mut self, entry: &Entry);

    /// The way to the record of a game of the history. It refuses one of more than `limit` bytes.
    fn record_reader(&self, entry: &Entry, limit: u64) -> RecordReader;

    /// Adds the stored games that `history` lacks, such as those that other windows have ended.
    fn read_history(&self, history: &mut History);

    /// Where a game of the history is.
    fn stored_game(&self, entry: &Entry) -> StoredGame;

    /// Stores a trophy.
    fn add_trophy(&mut self, trophy: &Trophy);

    /// Adds the stored trophies that `trophies` lacks. Returns what is wrong with any that cannot be read.
    fn read_trophies(&self, trophies: &mut Trophies) -> Vec<PlatformError>;

    /// What could not be saved since this was last asked.
    fn take_failures(&mut self) -> Vec<PlatformError>;
}

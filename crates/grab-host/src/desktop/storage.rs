//! The player's folder as the client's storage.
//!
//! Each game of the history has a record and a short entry, in files of their own, so two clients never share one.

use std::collections::HashSet;
use std::path::PathBuf;
use std::task::Waker;

use grab_match::notation;
use grab_play::attempt::Attempt;
use grab_play::history::{self, Entry, History};
use grab_play::platform::{PlatformError, RecordText, Storage, StoredGame};
use grab_play::settings::Settings;
use grab_play::trophies::{Trophies, Trophy};

use super::autosave::{Autosave, ResumeProblem};
use super::settings_file::SettingsFile;
use super::stored::{files_ending_in, read_versioned};
use super::trophies;
use super::writer::{SaveError, Writer};
use crate::{Home, files};

const ENTRY_SUFFIX: &str = ".entry.ron";
const RECORD_SUFFIX: &str = ".ron";

/// One client's use of a [`Home`]. Dropping it waits until all is written.
pub struct HomeStorage {
    home: Home,
    settings_file: SettingsFile,
    // Dropped before the autosave, whose lock must outlast the last write.
    writer: Writer,
    autosave: Autosave,
}

impl HomeStorage {
    /// Claims an autosave of its own. `waker` is woken when something could not be saved.
    pub fn open(home: Home, settings_file: SettingsFile, waker: Waker) -> Self {
        Self {
            autosave: Autosave::claim(&home.path().join("saves")),
            writer: Writer::start(waker),
            home,
            settings_file,
        }
    }

    /// Opens the latest autosave that `open` accepts. One that it refuses is set aside, and listed among the problems.
    pub fn resume<T>(
        &mut self,
        open: impl FnMut(StoredGame) -> Result<T, PlatformError>,
    ) -> (Option<T>, Vec<ResumeProblem>) {
        self.autosave.resume(open)
    }

    fn progress_folder(&self) -> PathBuf {
        self.home.path().join("progress")
    }

    fn history_folder(&self) -> PathBuf {
        self.home.path().join("history")
    }

    fn history_file(&self, entry: &Entry, suffix: &str) -> PathBuf {
        self.history_folder()
            .join(format!("{:016x}{suffix}", entry.attempt.id))
    }
}

impl Storage for HomeStorage {
    fn place(&self) -> String {
        self.home.path().display().to_string()
    }

    fn save_settings(&mut self, settings: &Settings) {
        self.settings_file.save(settings, &self.writer);
    }

    fn autosave(&mut self, record: RecordText, attempt: &Attempt) {
        self.autosave.save(record, attempt, &self.writer);
    }

    fn left_over(&self) -> &[StoredGame] {
        self.autosave.left_over()
    }

    fn add_to_history(&mut self, entry: &Entry, record: RecordText) {
        let record_file = self.history_file(entry, RECORD_SUFFIX);
        let entry_file = self.history_file(entry, ENTRY_SUFFIX);
        let text = notation::write(entry, 2);
        self.writer.queue(record_file.clone(), move || {
            files::write(&record_file, record().as_bytes()).map_err(SaveError::History)?;
            files::write(&entry_file, text.as_bytes()).map_err(SaveError::History)
        });
    }

    fn read_history(&self, history: &mut History) {
        let entry_file = |entry: &Entry| self.history_file(entry, ENTRY_SUFFIX);
        let mut known: HashSet<_> = history.entries().iter().map(entry_file).collect();
        let mut found = Vec::new();
        for path in files_ending_in(&self.history_folder(), ENTRY_SUFFIX) {
            // An entry that cannot be read is passed over, and so is a copy of one under another name.
            if !known.contains(&path)
                && let Ok(entry) = read_versioned::<Entry>(&path, history::VERSION)
                && known.insert(entry_file(&entry))
            {
                found.push(entry);
            }
        }
        history.extend(found);
    }

    fn stored_game(&self, entry: &Entry) -> StoredGame {
        StoredGame {
            file: self.history_file(entry, RECORD_SUFFIX),
            attempt: Some(entry.attempt.clone()),
        }
    }

    fn add_trophy(&mut self, trophy: &Trophy) {
        trophies::save(&self.progress_folder(), trophy, &self.writer);
    }

    fn read_trophies(&self, known: &mut Trophies) -> Vec<PlatformError> {
        let set_aside = trophies::read(&self.progress_folder(), known);
        set_aside.into_iter().map(PlatformError::from).collect()
    }

    fn take_failures(&mut self) -> Vec<PlatformError> {
        self.writer
            .take_failures()
            .into_iter()
            .map(PlatformError::from)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use grab_play::history::Tally;

    use super::*;

    #[test]
    fn bests_and_win_rates_count_only_what_they_should() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("history");
        std::fs::create_dir(&folder).unwrap();
        let fixture = include_str!("../../tests/fixtures/history-1.entry.ron");
        let games = [
            ("Won", 90, false),
            ("Won", 40, true),
            ("Lost", 10, false),
            ("Unfinished", 5, false),
        ];
        for (id, (verdict, rounds, assisted)) in games.into_iter().enumerate() {
            let text = fixture
                .replace("Won", verdict)
                .replace("rounds: 90", &format!("rounds: {rounds}"))
                .replace("id: 7", &format!("id: {id}"))
                .replace("false", &assisted.to_string());
            std::fs::write(folder.join(format!("{id:016x}{ENTRY_SUFFIX}")), text).unwrap();
        }
        std::fs::write(folder.join(format!("broken{ENTRY_SUFFIX}")), "(").unwrap();

        let (settings_file, ..) = SettingsFile::open(home.path());
        let storage =
            HomeStorage::open(Home::at(home.path()), settings_file, Waker::noop().clone());
        let mut history = History::default();
        storage.read_history(&mut history);
        storage.read_history(&mut history);
        assert_eq!(history.entries().len(), 4);
        assert_eq!(history.best("CODE", None), Some(90));
        assert_eq!(history.best("OTHER", None), None);
        assert_eq!(
            history.tallies()[&("grab", "3 × Basic Robot")],
            Tally { won: 2, played: 3 }
        );
    }
}

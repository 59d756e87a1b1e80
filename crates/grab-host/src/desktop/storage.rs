//! The player's folder as the client's storage.
//!
//! Each game of the history has a record and a short entry, in files of their own, so two clients never share one.

use std::collections::{HashMap, HashSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::task::Waker;

use grab_match::notation;
use grab_play::attempt::Attempt;
use grab_play::history::{self, Entry, History};
use grab_play::platform::{PlatformError, RecordReader, RecordText, Storage, StoredGame};
use grab_play::settings::Settings;
use grab_play::trophies::{Trophies, Trophy};
use grab_play::with_game;

use super::autosave::{Autosave, ResumeProblem};
use super::settings_file::SettingsFile;
use super::stored::{files_ending_in, read_versioned};
use super::trophies;
use super::writer::{SaveError, Writer};
use crate::files::{self, RecordFile};
use crate::{Error, Home};

const ENTRY_SUFFIX: &str = ".entry.ron";
const RECORD_SUFFIX: &str = ".ron";

/// One client's use of a [`Home`]. Dropping it waits until all is written.
pub struct HomeStorage {
    home: Home,
    settings_file: SettingsFile,
    /// The entry files that are to be deleted. Each pointer lives for as long as the writer still has that to do.
    deletions: HashMap<PathBuf, Weak<()>>,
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
            deletions: HashMap::new(),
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

    fn read_entry(&self, path: &Path) -> crate::Result<Entry> {
        let mut entry: Entry = read_versioned(path, history::VERSION)?;
        // Without its record, an old entry is listed as it stands.
        if entry.upgrade()
            && let Ok(file) = RecordFile::open(&self.history_file(&entry, RECORD_SUFFIX))
        {
            with_game!(file.game(), G => if let Ok(game) = file.resume::<G>() {
                entry.take_seats_from(game.record());
            });
        }
        Ok(entry)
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
        format!("in {}", self.home.path().display())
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

    fn remove_from_history(&mut self, entry: &Entry) {
        let record_file = self.history_file(entry, RECORD_SUFFIX);
        let entry_file = self.history_file(entry, ENTRY_SUFFIX);
        let pending = Arc::new(());
        self.deletions
            .insert(entry_file.clone(), Arc::downgrade(&pending));
        // Under the same name as the game's writing, it replaces that or comes after it.
        self.writer.queue(record_file.clone(), move || {
            let _pending = pending;
            delete(&entry_file)?;
            delete(&record_file)
        });
    }

    fn record_reader(&self, entry: &Entry, limit: u64) -> RecordReader {
        let file = self.history_file(entry, RECORD_SUFFIX);
        Box::pin(async move { Ok(files::read_text(&file, limit)?) })
    }

    fn read_history(&self, history: &mut History) {
        let entry_file = |entry: &Entry| self.history_file(entry, ENTRY_SUFFIX);
        let mut known: HashSet<_> = history.entries().iter().map(entry_file).collect();
        for (file, pending) in &self.deletions {
            if pending.strong_count() > 0 {
                known.insert(file.clone());
            }
        }
        let mut found = Vec::new();
        for path in files_ending_in(&self.history_folder(), ENTRY_SUFFIX) {
            // An entry that cannot be read is passed over, and so is a copy of one under another name.
            if !known.contains(&path)
                && let Ok(entry) = self.read_entry(&path)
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

fn delete(file: &Path) -> Result<(), SaveError> {
    match std::fs::remove_file(file) {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            Err(SaveError::Deletion(Error::io("delete", file, &error)))
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use futures_lite::future::block_on;
    use grab_game::PlayerId;
    use grab_match::{Event, Match, Seat};
    use grab_play::challenge::Challenge;
    use grab_play::games::dots::rules::Dots;
    use grab_play::history::{Company, Tag, Tally};
    use grab_play::plan::Plan;
    use grab_play::share;

    use super::*;

    const VERSION_1: &str = include_str!("../../tests/fixtures/history-1.entry.ron");
    const VERSION_2: &str = include_str!("../../tests/fixtures/history-2.entry.ron");

    fn open(home: &Path) -> HomeStorage {
        let (settings_file, ..) = SettingsFile::open(home);
        HomeStorage::open(Home::at(home), settings_file, Waker::noop().clone())
    }

    fn entries(storage: &HomeStorage) -> Vec<Entry> {
        let mut history = History::default();
        storage.read_history(&mut history);
        history.entries().to_vec()
    }

    /// A home whose history has one game, with the id of the fixtures.
    fn home_with(entry: &str, record: &str) -> tempfile::TempDir {
        let home = tempfile::tempdir().unwrap();
        for (suffix, text) in [(ENTRY_SUFFIX, entry), (RECORD_SUFFIX, record)] {
            let file = home.path().join(format!("history/{:016x}{suffix}", 7));
            files::write(&file, text.as_bytes()).unwrap();
        }
        home
    }

    fn only_entry(entry: &str, record: &str) -> Entry {
        let home = home_with(entry, record);
        entries(&open(home.path())).remove(0)
    }

    fn file_count(home: &Path) -> usize {
        std::fs::read_dir(home.join("history")).unwrap().count()
    }

    #[test]
    fn bests_and_win_rates_count_only_what_they_should() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("history");
        std::fs::create_dir(&folder).unwrap();
        let games = [
            ("Won", 90, false),
            ("Won", 40, true),
            ("Lost", 10, false),
            ("Unfinished", 5, false),
        ];
        for (id, (verdict, rounds, assisted)) in games.into_iter().enumerate() {
            let text = VERSION_1
                .replace("Won", verdict)
                .replace("rounds: 90", &format!("rounds: {rounds}"))
                .replace("id: 7", &format!("id: {id}"))
                .replace("false", &assisted.to_string());
            std::fs::write(folder.join(format!("{id:016x}{ENTRY_SUFFIX}")), text).unwrap();
        }
        std::fs::write(folder.join(format!("broken{ENTRY_SUFFIX}")), "(").unwrap();

        let storage = open(home.path());
        let mut history = History::default();
        storage.read_history(&mut history);
        storage.read_history(&mut history);
        assert_eq!(history.entries().len(), 4);
        assert_eq!(history.best("CODE", None), Some(90));
        assert_eq!(history.best("OTHER", None), None);
        assert_eq!(
            history.tallies()[&("grab", "3 × Basic Robot")],
            Tally { won: 1, played: 2 }
        );
    }

    #[test]
    fn entries_of_both_versions_open_with_attempts_of_both() {
        let new = only_entry(VERSION_2, "");
        let date = "2026-09-21".parse().unwrap();
        assert_eq!(new.attempt.challenge, Some(Challenge::Daily(date)));
        assert_eq!(Tag::Daily.text(&new), "Daily: 21 Sep 2026");
        assert_eq!(only_entry(&notation::write(&new, 2), ""), new);

        let old = only_entry(VERSION_1, "");
        assert_eq!(old.attempt.challenge, None);
        assert_eq!(Vec::from_iter(Tag::all_of(&old)), [Tag::Daily]);
        assert_eq!(old.line_up, new.line_up);

        // A game that release 1 began, and that has ended since.
        let mixed = VERSION_1.replacen("version: 1", "version: 2", 1);
        assert_eq!(only_entry(&mixed, ""), old);
        assert_eq!(only_entry(&notation::write(&old, 2), ""), old);
    }

    #[test]
    fn an_entry_of_version_1_does_not_name_the_player_as_an_opponent() {
        let seats = vec![Seat::human("You"), Seat::robot("Master")];
        let mut game = Match::<Dots>::new(Default::default(), seats, 1.into()).unwrap();
        for (seat, successor) in [(1, Seat::human("You")), (0, Seat::robot("Scholar"))] {
            game.apply(Event::HandOver(PlayerId(seat), Box::new(successor)))
                .unwrap();
        }
        let text = VERSION_1
            .replace("grab", "dots")
            .replace("3 × Basic Robot", "You")
            .replace("CODE", &share::encode(&Plan::of(game.record())))
            .replace("Some(0)", "Some(1)")
            .replace("false", "true");
        let entry = only_entry(&text, &game.record().to_ron());
        assert_eq!(entry.line_up, "Scholar");
        assert_eq!(entry.company, Company::Robots);
    }

    #[test]
    fn a_deleted_game_stays_away_while_the_writer_is_busy_and_leaves_no_file() {
        let home = home_with(VERSION_2, "first");
        let mut storage = open(home.path());
        let entry = entries(&storage).remove(0);
        assert_eq!(
            block_on(storage.record_reader(&entry, 100)).unwrap(),
            "first"
        );
        assert!(block_on(storage.record_reader(&entry, 4)).is_err());

        let (go_on, held) = mpsc::channel();
        let (has_begun, begun) = mpsc::channel();
        let slow_record = move || {
            has_begun.send(()).unwrap();
            held.recv().unwrap()
        };
        storage.add_to_history(&entry, Box::new(slow_record));
        begun.recv().unwrap();
        storage.add_to_history(&entry, Box::new(|| "third".to_owned()));
        storage.remove_from_history(&entry);
        assert_eq!(file_count(home.path()), 2);
        assert_eq!(entries(&storage), []);

        go_on.send("second".to_owned()).unwrap();
        drop(storage);
        assert_eq!(file_count(home.path()), 0);
    }

    #[test]
    fn a_deleted_game_that_is_still_in_play_is_stored_again_when_it_ends() {
        let home = home_with(VERSION_2, "first");
        let mut storage = open(home.path());
        let entry = entries(&storage).remove(0);
        storage.remove_from_history(&entry);
        storage.add_to_history(&entry, Box::new(|| "second".to_owned()));
        drop(storage);
        assert_eq!(entries(&open(home.path())), [entry]);
        assert_eq!(file_count(home.path()), 2);
    }
}

//! The browser's database as the client's storage. Its files have the names and the formats of the desktop's.

use std::collections::HashSet;
use std::task::Waker;

use async_channel::Receiver;
use grab_game::Invalid;
use grab_match::notation;
use grab_play::any_opener::AnyOpener;
use grab_play::attempt::Attempt;
use grab_play::history::{self, Entry, History};
use grab_play::opening::{AnyOpened, OpenError, Purpose};
use grab_play::platform::{Clock, PlatformError, RecordReader, RecordText, Storage, StoredGame};
use grab_play::settings::{self, Settings};
use grab_play::stored;
use grab_play::trophies::{self, Trophies, Trophy};

use crate::autosave::Autosave;
use crate::open::GameFile;
use crate::robots::SiteRobots;
use crate::store;

const SETTINGS: &str = "settings.ron";
const ENTRY_SUFFIX: &str = ".entry.ron";
const RECORD_SUFFIX: &str = ".ron";
const TROPHY_SUFFIX: &str = ".trophy.ron";

/// Why something is not kept, or not read.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum StorageError {
    #[error(
        "this browser does not let the page store anything. You can play, but all is forgotten when the page is \
         closed. Allow site data for it, or use Export in Settings before you leave"
    )]
    Forbidden,
    #[error(
        "this browser has no more room for the page. You can play on, but what you do now may be forgotten when the \
         page is closed. Use Export in Settings, and delete games from History or free some space"
    )]
    Full,
    #[error(
        "the browser could not store your game ({0}). You can play on; use Export in Settings before you leave"
    )]
    NotWritten(String),
    #[error(
        "your settings cannot be read: {0}. The default ones are in use, and changes to them are not kept"
    )]
    BadSettings(Invalid),
    #[error("{name} cannot be read: {problem}")]
    BadFile { name: String, problem: Invalid },
    #[error("the record is over the limit of {} MiB", .0 >> 20)]
    TooLarge(u64),
}

/// One tab's use of the database.
pub struct BrowserStorage {
    /// `None` if the stored ones cannot be read, and so must not be replaced.
    saved_settings: Option<Settings>,
    autosave: Autosave,
    failures: Receiver<StorageError>,
}

/// What there is when the page has loaded.
pub struct Found {
    /// The storage.
    pub storage: BrowserStorage,
    /// The player's settings.
    pub settings: Settings,
    /// What the player must be told.
    pub problems: Vec<StorageError>,
}

impl BrowserStorage {
    /// Opens the database. `waker` is woken when something could not be saved.
    pub async fn open(clock: &dyn Clock, waker: Waker) -> Found {
        let (sender, failures) = async_channel::unbounded();
        let on_failure = move |cause: String| {
            let _ = sender.try_send(match cause.as_str() {
                "QuotaExceededError" => StorageError::Full,
                _ => StorageError::NotWritten(cause),
            });
            waker.wake_by_ref();
        };
        let mut problems = Vec::new();
        let mut autosave = Autosave::new(clock.timestamp().as_nanosecond() as u64);
        if store::open(on_failure).await.is_err() || autosave.claim().await.is_err() {
            problems.push(StorageError::Forbidden);
        }
        let saved_settings = match read_settings() {
            Ok(settings) => Some(settings),
            Err(problem) => {
                problems.push(StorageError::BadSettings(problem));
                None
            }
        };
        Found {
            settings: saved_settings.clone().unwrap_or_default(),
            storage: Self {
                saved_settings,
                autosave,
                failures,
            },
            problems,
        }
    }

    /// Opens the game that this tab had before it was reloaded, or else that of the tab that was used last and has been
    /// closed. If it is over, that gives its replay.
    ///
    /// # Errors
    /// If it cannot be opened. It stays where it is then.
    pub async fn resume(
        &mut self,
        opener: &AnyOpener<SiteRobots>,
    ) -> Result<Option<AnyOpened>, OpenError> {
        let Some(stored) = self.autosave.closed().last().cloned() else {
            return Ok(None);
        };
        let file = GameFile::stored(&stored).await?;
        let record = file.bytes.clone();
        let opened = file.open(opener, stored.attempt, Purpose::Resume).await?;
        self.autosave.take_over(&record);
        Ok(Some(opened))
    }
}

fn read_settings() -> Result<Settings, Invalid> {
    let Some(text) = store::read_small(SETTINGS) else {
        let mut settings = Settings::default();
        settings.reduced_motion = crate::page::prefers_reduced_motion();
        return Ok(settings);
    };
    Ok(stored::read::<Settings>(&text, settings::VERSION)?.within_limits())
}

fn history_file(entry: &Entry, suffix: &str) -> String {
    format!("history/{:016x}{suffix}", entry.attempt.id)
}

impl Storage for BrowserStorage {
    fn place(&self) -> String {
        "in this browser, until its data for this site is cleared".to_owned()
    }

    fn save_settings(&mut self, settings: &Settings) {
        if let Some(saved) = &mut self.saved_settings
            && saved != settings
        {
            saved.clone_from(settings);
            store::write_small(SETTINGS, &notation::write(settings, 4));
        }
    }

    fn autosave(&mut self, record: RecordText, attempt: &Attempt) {
        self.autosave.save(record().as_bytes(), attempt);
    }

    fn left_over(&self) -> &[StoredGame] {
        self.autosave.closed()
    }

    fn add_to_history(&mut self, entry: &Entry, record: RecordText) {
        store::write_large(&history_file(entry, RECORD_SUFFIX), record().as_bytes());
        store::write_small(
            &history_file(entry, ENTRY_SUFFIX),
            &notation::write(entry, 2),
        );
    }

    fn remove_from_history(&mut self, entry: &Entry) {
        store::remove(&history_file(entry, ENTRY_SUFFIX));
        store::remove(&history_file(entry, RECORD_SUFFIX));
    }

    fn record_reader(&self, entry: &Entry, limit: u64) -> RecordReader {
        let name = history_file(entry, RECORD_SUFFIX);
        Box::pin(async move {
            let bytes = store::read_large(name).await?;
            if bytes.len() as u64 > limit {
                return Err(StorageError::TooLarge(limit).into());
            }
            Ok(notation::decode(bytes)?)
        })
    }

    fn read_history(&self, history: &mut History) {
        let entry_file = |entry| history_file(entry, ENTRY_SUFFIX);
        let known: HashSet<_> = history.entries().iter().map(entry_file).collect();
        let mut found = Vec::new();
        for (name, text) in store::small_files(ENTRY_SUFFIX) {
            // An entry that cannot be read is passed over.
            if !known.contains(&name)
                && let Ok(entry) = stored::read(&text, history::VERSION)
            {
                found.push(entry);
            }
        }
        history.extend(found);
    }

    fn stored_game(&self, entry: &Entry) -> StoredGame {
        StoredGame {
            file: history_file(entry, RECORD_SUFFIX).into(),
            attempt: Some(entry.attempt.clone()),
        }
    }

    fn add_trophy(&mut self, trophy: &Trophy) {
        let name = format!("progress/{:016x}{TROPHY_SUFFIX}", trophy.id);
        store::write_small(&name, &notation::write(trophy, 1));
        // Some browsers put a question to the player, so this waits until there is progress to lose.
        store::ask_to_keep();
    }

    fn read_trophies(&self, known: &mut Trophies) -> Vec<PlatformError> {
        let mut problems = Vec::new();
        for (name, text) in store::small_files(TROPHY_SUFFIX) {
            match stored::read(&text, trophies::VERSION) {
                Ok(trophy) => {
                    known.add(trophy);
                }
                Err(problem) => problems.push(StorageError::BadFile { name, problem }.into()),
            }
        }
        problems
    }

    fn take_failures(&mut self) -> Vec<PlatformError> {
        let failures = std::iter::from_fn(|| self.failures.try_recv().ok());
        failures.map(PlatformError::from).collect()
    }
}

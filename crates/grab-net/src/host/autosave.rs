//! The autosave of a hosted game, which is a folder:
//!
//! - `hosting.ron`: the code, the address, which guest's key owns which seat, and the score of the earlier games;
//! - `record.ron`: the record as it was when hosting began or was last resumed;
//! - `events.log`: a numbered line for each later event, added and synced before any guest hears of it;
//! - `notes.ron`: whatever the host's window keeps for itself.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use data_encoding::HEXLOWER;
use grab_game::{Game, PlayerId};
use grab_host::Home;
use grab_host::files::{self, RecordFile};
use grab_match::{Match, Record, Seat, notation};
use grab_play::GameKind;
use serde::{Deserialize, Serialize};

use super::error::HostError;
use super::scorebook::Scorebook;
use crate::code::{GameId, Key};
use crate::secrets::{self, hex};
use crate::{Address, Code};

const VERSION: u32 = 1;
const HOSTING: &str = "hosting.ron";
const RECORD: &str = "record.ron";
const EVENTS: &str = "events.log";
const NOTES: &str = "notes.ron";
const LOCK: &str = "lock";

/// What a hosted game has beyond its record.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Hosting {
    version: u32,
    #[serde(with = "hex")]
    pub id: GameId,
    game: GameKind,
    address: String,
    pub code: Code,
    label: String,
    pub owners: Vec<Owner>,
    #[serde(default)]
    pub scorebook: Scorebook,
}

/// A guest to whom a seat belongs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Owner {
    pub place: PlayerId,
    #[serde(with = "hex")]
    pub key: Key,
    pub seat: Seat,
}

impl Hosting {
    pub(super) fn new(
        id: GameId,
        game: GameKind,
        address: &Address,
        code: Code,
        label: &str,
    ) -> Self {
        let address = address.to_string();
        let label = label.to_owned();
        Self {
            version: VERSION,
            id,
            game,
            address,
            code,
            label,
            owners: Vec::new(),
            scorebook: Scorebook::default(),
        }
    }

    fn write(&self, folder: &Path) -> Result<(), HostError> {
        let text = notation::write(self, 2);
        Ok(files::write_private(
            &folder.join(HOSTING),
            text.as_bytes(),
        )?)
    }

    fn read(path: &Path) -> Result<Self, HostError> {
        let text = files::read_text(path, files::SMALL_LIMIT)?;
        notation::check_version("version", notation::top_field(&text, "version"), VERSION)
            .and_then(|()| notation::read(&text))
            .map_err(|cause| HostError::BadAutosave {
                path: path.to_owned(),
                cause: cause.into(),
            })
    }
}

/// A hosted game that was left unfinished, and that [`Host::resume`](crate::Host::resume) goes on with.
#[derive(Clone, Debug)]
pub struct Unfinished {
    folder: PathBuf,
    address: Address,
    saved_at: SystemTime,
    pub(super) hosting: Hosting,
}

impl Unfinished {
    /// The games in a home that nobody is hosting now, the latest first, and an error for each that cannot be read.
    pub fn list(home: &Home) -> (Vec<Self>, Vec<HostError>) {
        let folders = fs::read_dir(hosted(home))
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let mut games = Vec::new();
        let mut errors = Vec::new();
        for folder in folders.filter(|folder| folder.join(HOSTING).exists() && !is_in_use(folder)) {
            match Self::read(folder) {
                Ok(game) => games.push(game),
                Err(error) => errors.push(error),
            }
        }
        games.sort_by_key(|game| std::cmp::Reverse(game.saved_at));
        (games, errors)
    }

    fn read(folder: PathBuf) -> Result<Self, HostError> {
        let path = folder.join(HOSTING);
        let hosting = Hosting::read(&path)?;
        let address =
            hosting
                .address
                .parse::<Address>()
                .map_err(|cause| HostError::BadAutosave {
                    path,
                    cause: cause.into(),
                })?;
        let saved_at = folder
            .join(EVENTS)
            .metadata()
            .and_then(|it| it.modified())
            .unwrap_or(SystemTime::UNIX_EPOCH);
        Ok(Self {
            folder,
            address,
            saved_at,
            hosting,
        })
    }

    /// Its game.
    pub fn game(&self) -> GameKind {
        self.hosting.game
    }

    /// Where it listened, which is where its guests look for it.
    pub fn address(&self) -> &Address {
        &self.address
    }

    /// Its code.
    pub fn code(&self) -> &Code {
        &self.hosting.code
    }

    /// The label that it was started with.
    pub fn label(&self) -> &str {
        &self.hosting.label
    }

    /// The guests whose seats are kept.
    pub fn guests(&self) -> impl Iterator<Item = &Seat> {
        self.hosting.owners.iter().map(|owner| &owner.seat)
    }

    /// When its last move was saved.
    pub fn saved_at(&self) -> SystemTime {
        self.saved_at
    }

    /// Deletes it.
    ///
    /// # Errors
    /// If its files cannot be deleted, or it has been resumed meanwhile.
    pub fn discard(&self) -> Result<(), HostError> {
        remove(&self.folder, Some(lock(&self.folder)?))
    }

    /// The folder that holds it.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Takes its label away, so that whoever started it does not find it again. It is still listed, and can be resumed.
    ///
    /// # Errors
    /// If its files cannot be written, or it has been resumed meanwhile.
    pub fn abandon(&self) -> Result<(), HostError> {
        let _lock = lock(&self.folder)?;
        let mut hosting = self.hosting.clone();
        hosting.label.clear();
        hosting.write(&self.folder)
    }

    /// Takes the folder, and plays the game up to its last event that was written whole.
    pub(super) fn open<G: Game>(&self) -> Result<(Match<G>, Autosave), HostError> {
        let lock = lock(&self.folder)?;
        let mut game = RecordFile::open(&self.folder.join(RECORD))?.resume::<G>()?;
        let log = self.folder.join(EVENTS);
        let events = if log.exists() {
            files::read(&log, files::RECORD_LIMIT)?
        } else {
            Vec::new()
        };
        for line in String::from_utf8_lossy(&events).lines() {
            let Ok((number, event)) = notation::read::<(usize, _)>(line) else {
                break;
            };
            // A line that the record already has is left over from a save that was cut short.
            if number == game.record().events.len() {
                game.apply(event).map_err(|cause| HostError::BadEvent {
                    path: log.clone(),
                    number: number + 1,
                    cause: cause.into(),
                })?;
            }
        }
        let autosave = Autosave {
            folder: self.folder.clone(),
            hosting: self.hosting.clone(),
            lock: Some(lock),
            log: None,
        };
        Ok((game, autosave))
    }
}

/// Keeps a game's folder up to date.
pub(super) struct Autosave {
    folder: PathBuf,
    hosting: Hosting,
    lock: Option<File>,
    /// The open log and the number of events saved, unless everything is to be written afresh.
    log: Option<(File, usize)>,
}

impl Autosave {
    pub(super) fn new(home: &Home, hosting: Hosting) -> Self {
        Self {
            folder: hosted(home).join(HEXLOWER.encode(&hosting.id)),
            hosting,
            lock: None,
            log: None,
        }
    }

    pub(super) fn notes_file(&self) -> PathBuf {
        self.folder.join(NOTES)
    }

    pub(super) fn set_owners(&mut self, owners: Vec<Owner>) {
        self.hosting.owners = owners;
        self.log = None;
    }

    pub(super) fn set_address(&mut self, address: &Address) {
        self.hosting.address = address.to_string();
        self.log = None;
    }

    /// Saves what is new. After a failure, the next call writes everything afresh.
    pub(super) fn save<G: Game>(&mut self, record: &Record<G>) -> Result<(), HostError> {
        let log_path = self.folder.join(EVENTS);
        let failed = |error| grab_host::Error::io("write", &log_path, &error);
        let log = match self.log.take() {
            Some((mut log, saved)) => {
                let lines = record
                    .events
                    .iter()
                    .enumerate()
                    .skip(saved)
                    .map(|line| notation::write(&line, 0));
                log.write_all(lines.collect::<String>().as_bytes())
                    .map_err(failed)?;
                log.sync_data().map_err(failed)?;
                log
            }
            None => {
                if self.lock.is_none() {
                    self.lock = Some(lock(&self.folder)?);
                }
                files::write_private(&self.folder.join(RECORD), record.to_ron().as_bytes())?;
                self.hosting.write(&self.folder)?;
                files::write_private(&log_path, &[])?;
                File::options()
                    .append(true)
                    .open(&log_path)
                    .map_err(failed)?
            }
        };
        self.log = Some((log, record.events.len()));
        Ok(())
    }

    pub(super) fn discard(self) -> Result<(), HostError> {
        drop(self.log);
        if self.folder.exists() {
            remove(&self.folder, self.lock)
        } else {
            Ok(())
        }
    }
}

fn hosted(home: &Home) -> PathBuf {
    secrets::folder(home).join("hosted")
}

/// Takes a folder for as long as the file is open. The system lets go of it however the host ends.
fn lock(folder: &Path) -> Result<File, HostError> {
    const TRIES: usize = 20;
    const PAUSE: Duration = Duration::from_millis(25);
    let path = folder.join(LOCK);
    let file = fs::create_dir_all(folder).and_then(|()| File::create(&path));
    let file = file.map_err(|error| grab_host::Error::io("write", &path, &error))?;
    for _ in 0..TRIES {
        match file.try_lock() {
            // Another process may hold the lock for a moment, only to see whether the game is in use.
            Err(TryLockError::WouldBlock) => std::thread::sleep(PAUSE),
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
        }
    }
    Err(HostError::InUse)
}

fn is_in_use(folder: &Path) -> bool {
    File::open(folder.join(LOCK))
        .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// Deletes `hosting.ron` first, since a folder without it is no longer listed as a game.
fn remove(folder: &Path, lock: Option<File>) -> Result<(), HostError> {
    let _ = fs::remove_file(folder.join(HOSTING));
    drop(lock);
    fs::remove_dir_all(folder).map_err(|error| grab_host::Error::io("delete", folder, &error))?;
    Ok(())
}

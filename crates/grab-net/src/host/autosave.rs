//! The autosave of a hosted game, which is a folder:
//!
//! - `hosting.ron`: the code, the address, and which guest's key owns which seat;
//! - `record.ron`: the record as it was when hosting began or was last resumed;
//! - `events.log`: a numbered line for each later event, added and synced before any guest hears of it.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use data_encoding::HEXLOWER;
use grab_game::{Game, PlayerId};
use grab_host::files::{self, RecordFile};
use grab_host::{Error, Home, Result};
use grab_match::{Match, Record, Seat, notation};
use grab_play::GameKind;
use serde::{Deserialize, Serialize};

use crate::code::{GameId, Key};
use crate::secrets::{self, hex};
use crate::{Address, Code};

const VERSION: u32 = 1;
const NOTES: &str = "hosting.ron";
const RECORD: &str = "record.ron";
const EVENTS: &str = "events.log";
const LOCK: &str = "lock";

/// What a hosted game has beyond its record.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Notes {
    version: u32,
    #[serde(with = "hex")]
    pub id: GameId,
    game: GameKind,
    address: String,
    pub code: Code,
    label: String,
    pub owners: Vec<Owner>,
}

/// A guest to whom a seat belongs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Owner {
    pub place: PlayerId,
    #[serde(with = "hex")]
    pub key: Key,
    pub seat: Seat,
}

impl Notes {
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
        }
    }

    fn write(&self, folder: &Path) -> Result<()> {
        files::write_private(&folder.join(NOTES), notation::write(self, 2).as_bytes())
    }

    fn read(path: &Path) -> Result<Self> {
        let text = files::read_text(path, files::SMALL_LIMIT)?;
        notation::check_version("version", notation::top_field(&text, "version"), VERSION)
            .and_then(|()| notation::read(&text))
            .map_err(|problem| Error::file("open", path, problem))
    }
}

/// A hosted game that was left unfinished, and that [`Host::resume`](crate::Host::resume) goes on with.
#[derive(Clone, Debug)]
pub struct Unfinished {
    folder: PathBuf,
    address: Address,
    saved_at: SystemTime,
    pub(super) notes: Notes,
}

impl Unfinished {
    /// The games in a home that nobody is hosting now, the latest first, and an error for each that cannot be read.
    pub fn list(home: &Home) -> (Vec<Self>, Vec<Error>) {
        let folders = fs::read_dir(hosted(home))
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let mut games = Vec::new();
        let mut errors = Vec::new();
        for folder in folders.filter(|folder| folder.join(NOTES).exists() && !is_in_use(folder)) {
            Self::read(folder)
                .map(|game| games.push(game))
                .unwrap_or_else(|error| errors.push(error));
        }
        games.sort_by_key(|game| std::cmp::Reverse(game.saved_at));
        (games, errors)
    }

    fn read(folder: PathBuf) -> Result<Self> {
        let notes = Notes::read(&folder.join(NOTES))?;
        let address = notes
            .address
            .parse()
            .map_err(|problem| Error::file("open", &folder.join(NOTES), problem))?;
        let saved_at = folder
            .join(EVENTS)
            .metadata()
            .and_then(|it| it.modified())
            .unwrap_or(SystemTime::UNIX_EPOCH);
        Ok(Self {
            folder,
            address,
            saved_at,
            notes,
        })
    }

    /// Its game.
    pub fn game(&self) -> GameKind {
        self.notes.game
    }

    /// Where it listened, which is where its guests look for it.
    pub fn address(&self) -> &Address {
        &self.address
    }

    /// Its code.
    pub fn code(&self) -> &Code {
        &self.notes.code
    }

    /// The label that it was started with.
    pub fn label(&self) -> &str {
        &self.notes.label
    }

    /// The guests whose seats are kept.
    pub fn guests(&self) -> impl Iterator<Item = &Seat> {
        self.notes.owners.iter().map(|owner| &owner.seat)
    }

    /// When its last move was saved.
    pub fn saved_at(&self) -> SystemTime {
        self.saved_at
    }

    /// Deletes it.
    ///
    /// # Errors
    /// If its files cannot be deleted, or it has been resumed meanwhile.
    pub fn discard(&self) -> Result<()> {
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
    pub fn abandon(&self) -> Result<()> {
        let _lock = lock(&self.folder)?;
        let mut notes = self.notes.clone();
        notes.label.clear();
        notes.write(&self.folder)
    }

    /// Takes the folder, and plays the game up to its last event that was written whole.
    pub(super) fn open<G: Game>(&self) -> Result<(Match<G>, Autosave)> {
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
                game.apply(event).map_err(|why| {
                    Error::file("open", &log, format!("event {}: {why}", number + 1))
                })?;
            }
        }
        Ok((
            game,
            Autosave {
                folder: self.folder.clone(),
                notes: self.notes.clone(),
                lock: Some(lock),
                log: None,
            },
        ))
    }
}

/// Keeps a game's folder up to date.
pub(super) struct Autosave {
    folder: PathBuf,
    notes: Notes,
    lock: Option<File>,
    /// The open log and the number of events saved, unless everything is to be written afresh.
    log: Option<(File, usize)>,
}

impl Autosave {
    pub(super) fn new(home: &Home, notes: Notes) -> Self {
        Self {
            folder: hosted(home).join(HEXLOWER.encode(&notes.id)),
            notes,
            lock: None,
            log: None,
        }
    }

    pub(super) fn set_owners(&mut self, owners: Vec<Owner>) {
        self.notes.owners = owners;
        self.log = None;
    }

    pub(super) fn set_address(&mut self, address: &Address) {
        self.notes.address = address.to_string();
        self.log = None;
    }

    /// Saves what is new. After a failure, the next call writes everything afresh.
    pub(super) fn save<G: Game>(&mut self, record: &Record<G>) -> Result<()> {
        let log_path = self.folder.join(EVENTS);
        let failed = |error| Error::io("write", &log_path, &error);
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
                self.notes.write(&self.folder)?;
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

    pub(super) fn discard(self) -> Result<()> {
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
fn lock(folder: &Path) -> Result<File> {
    const TRIES: usize = 20;
    const PAUSE: Duration = Duration::from_millis(25);
    let path = folder.join(LOCK);
    let file = fs::create_dir_all(folder).and_then(|()| File::create(&path));
    let file = file.map_err(|error| Error::io("write", &path, &error))?;
    for _ in 0..TRIES {
        match file.try_lock() {
            // Another process may be only looking.
            Err(TryLockError::WouldBlock) => std::thread::sleep(PAUSE),
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
        }
    }
    Err(Error::new("another Grab is hosting that game"))
}

fn is_in_use(folder: &Path) -> bool {
    File::open(folder.join(LOCK))
        .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// The notes go first, since a folder without them is no game.
fn remove(folder: &Path, lock: Option<File>) -> Result<()> {
    let _ = fs::remove_file(folder.join(NOTES));
    drop(lock);
    fs::remove_dir_all(folder).map_err(|error| Error::io("delete", folder, &error))
}

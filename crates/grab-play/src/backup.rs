//! One file with all that a player has stored, to keep safe or to take to another browser or computer.
//!
//! It is JSON. Each stored thing is in it as the text of its own file, with its own version.

use grab_game::Invalid;
use grab_match::notation;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::history::{self, Entry, History, Verdict};
use crate::settings::{self, Settings};
use crate::stored;
use crate::trophies::{self, Trophy};

/// The extension of its file.
pub const EXTENSION: &str = "json";
/// The most bytes in that file.
pub const SIZE_LIMIT: u64 = 256 << 20;

const VERSION: u32 = 1;
/// The field that holds the version, with its quotes.
const MARK: &str = "\"grab_backup\"";

/// Why a backup cannot be read or written.
#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    /// It is no backup, or not all of one.
    #[error("it is damaged or cut short ({0}); export it again")]
    Malformed(#[from] serde_json::Error),
    /// Its version is not known.
    #[error("it comes from a newer Grab; update Grab to import it")]
    Newer,
    /// It is no text, or something in it cannot be read.
    #[error("a part of it cannot be read: {0}")]
    BadPart(#[from] Invalid),
    /// It is past [`SIZE_LIMIT`].
    #[error("it would be over the limit of {} MiB; delete the longest games from History", SIZE_LIMIT >> 20)]
    TooLarge,
}

/// The settings, the progress, the history and the game in progress.
#[derive(Clone, Debug, PartialEq)]
pub struct Backup {
    /// The player's settings.
    pub settings: Settings,
    /// The player's progress.
    pub trophies: Vec<Trophy>,
    /// Each game with its record. The game in progress is one that was put aside.
    pub games: Vec<(Entry, String)>,
}

#[derive(Deserialize)]
struct Versioned {
    grab_backup: u32,
}

#[derive(Serialize, Deserialize)]
struct StoredBackup {
    grab_backup: u32,
    settings: String,
    trophies: Vec<String>,
    games: Vec<StoredGame>,
}

#[derive(Serialize, Deserialize)]
struct StoredGame {
    entry: String,
    record: String,
}

impl Backup {
    /// Whether a file that begins with this text is meant as a backup.
    pub fn recognise(head: &str) -> bool {
        let rest = head.trim_start().strip_prefix('{');
        rest.is_some_and(|rest| rest.trim_start().starts_with(MARK))
    }

    /// A name for the file of one that is made today.
    pub fn file_name(today: Date) -> String {
        format!("grab-backup-{today}.{EXTENSION}")
    }

    /// The text of its file.
    ///
    /// # Errors
    /// If that would be too large to be read again.
    pub fn write(self) -> Result<String, BackupError> {
        let game = |(entry, record)| StoredGame {
            entry: notation::write(&entry, 2),
            record,
        };
        let trophy = |trophy| notation::write(trophy, 1);
        let text = serde_json::to_string_pretty(&StoredBackup {
            grab_backup: VERSION,
            settings: notation::write(&self.settings, 4),
            trophies: self.trophies.iter().map(trophy).collect(),
            games: self.games.into_iter().map(game).collect(),
        })?;
        if text.len() as u64 > SIZE_LIMIT {
            return Err(BackupError::TooLarge);
        }
        Ok(text)
    }

    /// Reads a file. Its records are checked when they are opened, as stored ones are.
    ///
    /// # Errors
    /// If any of it cannot be read.
    pub fn read(bytes: Vec<u8>) -> Result<Self, BackupError> {
        let text = notation::decode(bytes)?;
        if serde_json::from_str::<Versioned>(&text)?.grab_backup > VERSION {
            return Err(BackupError::Newer);
        }
        let file: StoredBackup = serde_json::from_str(&text)?;
        let settings: Settings = stored::read(&file.settings, settings::VERSION)?;
        let mut backup = Self {
            settings: settings.within_limits(),
            trophies: Vec::new(),
            games: Vec::new(),
        };
        for text in &file.trophies {
            backup.trophies.push(stored::read(text, trophies::VERSION)?);
        }
        for game in file.games {
            let entry = stored::read(&game.entry, history::VERSION)?;
            backup.games.push((entry, game.record));
        }
        Ok(backup)
    }
}

/// The entry under which an imported game joins a history, or `None` if it adds nothing. `in_play` is the game in play.
///
/// One attempt can have gone on in two places. A later state takes the place of one that was put aside. Any other is
/// kept beside it, as the next attempt.
pub fn entry_to_add(
    mut imported: Entry,
    history: &History,
    in_play: Option<&Entry>,
) -> Option<Entry> {
    loop {
        let is_same_attempt = |entry: &&Entry| entry.attempt.id == imported.attempt.id;
        let playing = in_play.filter(is_same_attempt);
        let Some(own) = playing.or(history.entries().iter().find(is_same_attempt)) else {
            return Some(imported);
        };
        let is_unfinished = imported.verdict == Verdict::Unfinished;
        let is_same_state = own.verdict == imported.verdict && own.rounds == imported.rounds;
        let is_earlier_state = is_unfinished && imported.rounds <= own.rounds;
        if is_same_state || is_earlier_state {
            return None;
        }
        if playing.is_none() && own.verdict == Verdict::Unfinished && own.rounds <= imported.rounds
        {
            return Some(imported);
        }
        imported.attempt.id = imported.attempt.id.wrapping_add(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = include_str!("../tests/fixtures/backup-1.json");

    fn game(verdict: Verdict, rounds: u32) -> Entry {
        let mut entry = Backup::read(VERSION_1.into()).unwrap().games.remove(0).0;
        entry.attempt.id = 7;
        entry.verdict = verdict;
        entry.rounds = rounds;
        entry
    }

    fn added_id(imported: &Entry, own: &[&Entry], in_play: Option<&Entry>) -> Option<u64> {
        let mut history = History::default();
        history.extend(own.iter().copied().cloned().collect());
        Some(
            entry_to_add(imported.clone(), &history, in_play)?
                .attempt
                .id,
        )
    }

    #[test]
    fn a_file_that_a_browser_exported_opens_with_its_games() {
        let exported = include_bytes!("../tests/fixtures/backup-1-from-browser.json");
        let backup = Backup::read(exported.into()).unwrap();
        assert_eq!((backup.trophies.len(), backup.games.len()), (1, 2));
        assert_eq!(backup.trophies[0].stars, 3);
        for (_, text) in &backup.games {
            let record = grab_match::Record::<grab_core::Grab>::from_ron(text).unwrap();
            grab_match::Match::resume(record).unwrap();
        }
    }

    #[test]
    fn version_1_opens_however_it_was_saved_and_is_written_back_whole() {
        let backup = Backup::read(VERSION_1.into()).unwrap();
        assert_eq!(backup.settings.player_name, "Żaneta");
        assert_eq!((backup.trophies.len(), backup.games.len()), (1, 1));
        let written = backup.clone().write().unwrap();
        assert!(Backup::recognise(&written));
        assert_eq!(Backup::read(written.into()).unwrap(), backup);

        let windows = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"));
        let utf16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
        assert_eq!(Backup::read(utf16).unwrap(), backup);
    }

    #[test]
    fn a_cut_or_newer_file_is_refused_with_its_cause() {
        let cut = Backup::read(VERSION_1.as_bytes()[..60].to_vec());
        assert!(matches!(cut, Err(BackupError::Malformed(_))));
        let newer = Backup::read(br#"{"grab_backup": 2}"#.to_vec());
        assert!(matches!(newer, Err(BackupError::Newer)));
    }

    #[test]
    fn an_import_loses_no_finished_game_and_repeats_none() {
        let begun = game(Verdict::Unfinished, 10);
        let further = game(Verdict::Unfinished, 20);
        let won = game(Verdict::Won, 30);
        let lost = game(Verdict::Lost, 25);
        assert_eq!(added_id(&won, &[], None), Some(7));
        assert_eq!(added_id(&won, &[&won], None), None);
        assert_eq!(added_id(&begun, &[&won], None), None);
        assert_eq!(added_id(&further, &[&begun], None), Some(7));
        assert_eq!(added_id(&further, &[], Some(&begun)), Some(8));
        assert_eq!(added_id(&begun, &[], Some(&begun)), None);
        assert_eq!(added_id(&lost, &[&won], None), Some(8));

        let mut kept_beside = lost.clone();
        kept_beside.attempt.id = 8;
        assert_eq!(added_id(&lost, &[&won, &kept_beside], None), None);
    }
}

//! The autosave: the game in progress, and the state before that.
//!
//! Each running client locks a slot, which is a folder of its own, so two clients never write the same file.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use grab_match::notation;
use grab_play::attempt::{self, Attempt};
use grab_play::platform::{PlatformError, RecordText, StoredGame};

use super::stored::{SetAside, read_versioned};
use super::writer::{SaveError, Writer};
use crate::files;

const LATEST: &str = "autosave.ron";
const EARLIER: &str = "autosave.earlier.ron";
const ATTEMPT: &str = "autosave.notes.ron";
const LOCK: &str = "autosave.lock";
/// The most clients that can save at once.
const SLOTS: usize = 32;

/// What went wrong when the autosave was opened.
#[derive(Debug, thiserror::Error)]
pub enum ResumeProblem {
    /// A save could not be used.
    #[error("{0}")]
    Unusable(SetAside),
    /// The latest one could not, but the one before it could.
    #[error("The game goes on from the autosave before that.")]
    UsedEarlier,
    /// A save that could not be used is still in the way.
    #[error("So that it is not overwritten, nothing is saved automatically.")]
    SavingIsOff,
}

/// This client's slot.
pub(super) struct Autosave {
    /// `None` if nothing may be written.
    slot: Option<Slot>,
    /// The slots of clients that are no longer running.
    left_over: Vec<StoredGame>,
}

struct Slot {
    folder: PathBuf,
    /// The system lets go of it however the client ends. `None` in a folder that cannot be written to.
    _lock: Option<File>,
}

impl Autosave {
    /// Takes the slot in `saves` that no running client has and that was used last.
    pub(super) fn claim(saves: &Path) -> Self {
        let folder = |number| {
            if number == 1 {
                saves.to_owned()
            } else {
                saves.join(format!("window-{number}"))
            }
        };
        let (used, unused): (Vec<_>, Vec<_>) = (1..=SLOTS)
            .map(folder)
            .partition(|folder| last_use(folder).is_some());
        let mut free = Vec::from_iter(used.into_iter().filter_map(Slot::lock));
        free.sort_by_key(|slot| last_use(&slot.folder));
        let slot = free
            .pop()
            .or_else(|| unused.into_iter().find_map(Slot::lock));
        Self {
            slot,
            left_over: free
                .into_iter()
                .map(|slot| stored_game(&slot.folder, LATEST))
                .collect(),
        }
    }

    /// The autosaves of other windows that have since been closed.
    pub(super) fn left_over(&self) -> &[StoredGame] {
        &self.left_over
    }

    /// Opens the latest save that `open` accepts. One that it refuses is set aside.
    pub(super) fn resume<T>(
        &mut self,
        mut open: impl FnMut(StoredGame) -> Result<T, PlatformError>,
    ) -> (Option<T>, Vec<ResumeProblem>) {
        let mut problems = Vec::new();
        let Some(folder) = self.slot.as_ref().map(|slot| slot.folder.clone()) else {
            return (None, problems);
        };
        for name in [LATEST, EARLIER] {
            let path = folder.join(name);
            if !path.exists() {
                continue;
            }
            match open(stored_game(&folder, name)) {
                Ok(game) => {
                    if name == EARLIER {
                        problems.push(ResumeProblem::UsedEarlier);
                    }
                    return (Some(game), problems);
                }
                Err(reason) => {
                    let set_aside = SetAside::new(&path, reason);
                    let is_in_the_way = set_aside.is_in_the_way();
                    problems.push(ResumeProblem::Unusable(set_aside));
                    if is_in_the_way && self.slot.is_some() {
                        self.slot = None;
                        problems.push(ResumeProblem::SavingIsOff);
                    }
                }
            }
        }
        (None, problems)
    }

    /// Saves a game in the background.
    pub(super) fn save(&self, record: RecordText, attempt: &Attempt, writer: &Writer) {
        let Some(slot) = &self.slot else {
            return;
        };
        let folder = slot.folder.clone();
        let attempt = notation::write(attempt, 1);
        writer.queue(folder.join(LATEST), move || {
            write(&folder, &record(), &attempt).map_err(SaveError::Autosave)
        });
    }
}

fn stored_game(folder: &Path, name: &str) -> StoredGame {
    StoredGame {
        file: folder.join(name),
        attempt: read_versioned(&folder.join(ATTEMPT), attempt::VERSION).ok(),
    }
}

/// Replaces the autosave. At every moment `autosave.ron` is whole, and it is the new one only after the old one is safe.
fn write(folder: &Path, record: &str, attempt: &str) -> crate::Result<()> {
    if std::fs::read_to_string(folder.join(ATTEMPT))
        .ok()
        .as_deref()
        != Some(attempt)
    {
        files::write(&folder.join(ATTEMPT), attempt.as_bytes())?;
    }
    match std::fs::read(folder.join(LATEST)) {
        Ok(latest) if latest == record.as_bytes() => return Ok(()),
        Ok(latest) => files::write(&folder.join(EARLIER), &latest)?,
        Err(_) => {}
    }
    files::write(&folder.join(LATEST), record.as_bytes())
}

fn last_use(folder: &Path) -> Option<SystemTime> {
    [LATEST, EARLIER]
        .iter()
        .filter_map(|name| folder.join(name).metadata().ok()?.modified().ok())
        .max()
}

impl Slot {
    /// `None` if another client has the slot. Where no lock can be made, saving fails too, and says why.
    fn lock(folder: PathBuf) -> Option<Slot> {
        let file = std::fs::create_dir_all(&folder)
            .and_then(|()| File::create(folder.join(LOCK)))
            .ok();
        match file.as_ref().map(File::try_lock) {
            Some(Err(std::fs::TryLockError::WouldBlock)) => None,
            _ => Some(Slot {
                folder,
                _lock: file,
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn save(autosave: &Autosave, text: &str) -> crate::Result<()> {
        write(&autosave.slot.as_ref().unwrap().folder, text, "()")
    }

    /// Resumes, taking any text that begins with "round" for a record.
    fn resume(autosave: &mut Autosave) -> (Option<String>, Vec<String>) {
        let (game, problems) = autosave.resume(|stored| {
            let text = std::fs::read_to_string(stored.file)?;
            if text.starts_with("round") {
                Ok(text)
            } else {
                Err("bad".into())
            }
        });
        (game, problems.iter().map(ToString::to_string).collect())
    }

    #[test]
    fn two_clients_keep_their_own_games() {
        let saves = tempfile::tempdir().unwrap();
        let mut first = Autosave::claim(saves.path());
        let mut second = Autosave::claim(saves.path());
        save(&first, "round 1").unwrap();
        save(&second, "round 70").unwrap();
        assert_eq!(resume(&mut first).0.unwrap(), "round 1");
        assert_eq!(resume(&mut second).0.unwrap(), "round 70");
        assert_eq!(resume(&mut Autosave::claim(saves.path())).0, None);
    }

    #[test]
    fn a_damaged_autosave_is_set_aside_and_the_earlier_one_used() {
        let saves = tempfile::tempdir().unwrap();
        let mut autosave = Autosave::claim(saves.path());
        for text in ["round 1", "round 2", "round 2"] {
            save(&autosave, text).unwrap();
        }
        std::fs::write(saves.path().join(LATEST), "junk").unwrap();

        let (game, messages) = resume(&mut autosave);
        assert_eq!(game.unwrap(), "round 1");
        assert!(
            messages[0].contains("autosave.set-aside-1.ron"),
            "{messages:?}"
        );
        save(&autosave, "round 2").unwrap();
        assert_eq!(
            std::fs::read_to_string(saves.path().join("autosave.set-aside-1.ron")).unwrap(),
            "junk"
        );
    }

    #[test]
    fn a_failed_save_names_the_file_and_keeps_the_last_good_one() {
        let saves = tempfile::tempdir().unwrap();
        let mut autosave = Autosave::claim(saves.path());
        save(&autosave, "round 1").unwrap();
        // Unlike permissions, a folder in the way stops root too.
        std::fs::create_dir(saves.path().join(EARLIER)).unwrap();
        assert!(
            save(&autosave, "round 2")
                .unwrap_err()
                .to_string()
                .contains(EARLIER)
        );
        assert_eq!(resume(&mut autosave).0.unwrap(), "round 1");
    }
}

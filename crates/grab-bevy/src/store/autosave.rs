//! The autosave: the game in progress, and the state before that.
//!
//! Each running client locks a slot, which is a folder of its own, so two clients never write the same file.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use grab_game::Game;
use grab_match::{Record, notation};

use super::history::{Notes, VERSION};
use super::writer::Writer;

const LATEST: &str = "autosave.ron";
const EARLIER: &str = "autosave.earlier.ron";
const NOTES: &str = "autosave.notes.ron";
const LOCK: &str = "autosave.lock";
/// The most clients that can save at once.
const SLOTS: usize = 32;

/// This client's slot.
pub(crate) struct Autosave {
    /// `None` if nothing may be written.
    slot: Option<Slot>,
    /// The slots of clients that are no longer running.
    left_over: Vec<PathBuf>,
}

struct Slot {
    folder: PathBuf,
    /// The system lets go of it however the client ends. `None` in a folder that cannot be written to.
    _lock: Option<File>,
}

impl Autosave {
    /// Takes the slot in `saves` that no running client has and that was used last.
    pub(crate) fn claim(saves: &Path) -> Self {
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
                .map(|slot| slot.folder.join(LATEST))
                .collect(),
        }
    }

    /// The autosaves of other windows that have since been closed.
    pub(crate) fn left_over(&self) -> &[PathBuf] {
        &self.left_over
    }

    /// Opens the latest save that `open` accepts. One that it refuses is set aside, and `messages` says so.
    pub(crate) fn resume<T>(
        &mut self,
        mut open: impl FnMut(&Path, Option<Notes>) -> Result<T, String>,
        messages: &mut Vec<String>,
    ) -> Option<T> {
        let folder = self.slot.as_ref()?.folder.clone();
        for path in [LATEST, EARLIER]
            .map(|name| folder.join(name))
            .into_iter()
            .filter(|path| path.exists())
        {
            match open(&path, notes_beside(&path)) {
                Ok(game) => {
                    if path.ends_with(EARLIER) {
                        messages.push("The game goes on from the autosave before that.".to_owned());
                    }
                    return Some(game);
                }
                Err(reason) => {
                    let (aside, message) = super::set_aside(&path, reason);
                    messages.push(message);
                    if aside.is_none() && self.slot.take().is_some() {
                        messages.push(
                            "So that it is not overwritten, nothing is saved automatically."
                                .to_owned(),
                        );
                    }
                }
            }
        }
        None
    }

    /// Saves a game in the background.
    pub(crate) fn save<G: Game>(&self, record: Record<G>, notes: &Notes, writer: &Writer) {
        let Some(folder) = self.slot.as_ref().map(|slot| slot.folder.clone()) else {
            return;
        };
        let notes = notation::write(notes, 1);
        writer.queue(folder.join(LATEST), move || {
            write(&folder, &record.to_ron(), &notes).map_err(|error| {
                format!(
                    "The game was not saved: {error}. The last good autosave is kept, and the next round tries again."
                )
            })
        });
    }
}

/// The notes that were saved with an autosave.
pub(crate) fn notes_beside(autosave: &Path) -> Option<Notes> {
    super::read_versioned(&autosave.with_file_name(NOTES), VERSION).ok()
}

/// Replaces the autosave. At every moment `autosave.ron` is whole, and it is the new one only after the old one is safe.
fn write(folder: &Path, record: &str, notes: &str) -> Result<(), String> {
    if std::fs::read_to_string(folder.join(NOTES)).ok().as_deref() != Some(notes) {
        super::write(&folder.join(NOTES), notes.as_bytes())?;
    }
    match std::fs::read(folder.join(LATEST)) {
        Ok(latest) if latest == record.as_bytes() => return Ok(()),
        Ok(latest) => super::write(&folder.join(EARLIER), &latest)?,
        Err(_) => {}
    }
    super::write(&folder.join(LATEST), record.as_bytes())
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

    fn save(autosave: &Autosave, text: &str) -> Result<(), String> {
        write(&autosave.slot.as_ref().unwrap().folder, text, "()")
    }

    /// Resumes, taking any text that begins with "round" for a record.
    fn resume(autosave: &mut Autosave) -> (Option<String>, Vec<String>) {
        let open = |path: &Path, _| {
            Some(std::fs::read_to_string(path).unwrap())
                .filter(|it| it.starts_with("round"))
                .ok_or("bad".to_owned())
        };
        let mut messages = Vec::new();
        (autosave.resume(open, &mut messages), messages)
    }

    #[test]
    fn two_clients_keep_their_own_games() {
        let saves = tempfile::tempdir().unwrap();
        let (mut first, mut second) =
            (Autosave::claim(saves.path()), Autosave::claim(saves.path()));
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
        ["round 1", "round 2", "round 2"]
            .iter()
            .for_each(|text| save(&autosave, text).unwrap());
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
        assert!(save(&autosave, "round 2").unwrap_err().contains(EARLIER));
        assert_eq!(resume(&mut autosave).0.unwrap(), "round 1");
    }
}

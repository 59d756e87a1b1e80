//! The player's progress on disk: a small file for each trophy, so that two clients never write the same one.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use grab_match::notation;
use grab_play::trophies::{Trophies, Trophy, VERSION};

use super::stored::{SetAside, files_ending_in, read_versioned};
use super::writer::{SaveError, Writer};
use crate::files;

const SUFFIX: &str = ".trophy.ron";

fn file(folder: &Path, id: u64) -> PathBuf {
    folder.join(format!("{id:016x}{SUFFIX}"))
}

/// Saves a trophy in the background.
pub(super) fn save(folder: &Path, trophy: &Trophy, writer: &Writer) {
    let path = file(folder, trophy.id);
    let text = notation::write(trophy, 1);
    writer.queue(path.clone(), move || {
        files::write(&path, text.as_bytes()).map_err(SaveError::Progress)
    });
}

/// Adds the stored trophies that are not among `trophies` yet. Returns the files that could not be used.
pub(super) fn read(folder: &Path, trophies: &mut Trophies) -> Vec<SetAside> {
    let known: HashSet<_> = trophies.ids().map(|id| file(folder, id)).collect();
    let mut set_aside = Vec::new();
    for path in files_ending_in(folder, SUFFIX) {
        if known.contains(&path) {
            continue;
        }
        match read_versioned::<Trophy>(&path, VERSION) {
            Ok(trophy) => {
                trophies.add(trophy);
            }
            Err(reason) => set_aside.push(SetAside::new(&path, reason)),
        }
    }
    set_aside
}

#[cfg(test)]
mod tests {
    use std::task::Waker;

    use grab_play::challenge::Challenge;
    use grab_play::games::grab::rules::Grab;

    use super::*;

    const VERSION_1: &str = include_str!("../../tests/fixtures/progress-1.trophy.ron");

    fn daily() -> Challenge {
        Challenge::Daily(jiff::civil::date(2027, 3, 5))
    }

    #[test]
    fn the_trophies_of_two_clients_add_up() {
        let folder = tempfile::tempdir().unwrap();
        let first: Trophy = notation::read(VERSION_1).unwrap();
        let mut better = first.clone();
        better.id += 1;
        better.rounds -= 1;
        for trophy in [&better, &first] {
            save(folder.path(), trophy, &Writer::start(Waker::noop().clone()));
        }
        let mut trophies = Trophies::default();
        assert!(read(folder.path(), &mut trophies).is_empty());
        assert_eq!(trophies.ids().count(), 2);
        assert_eq!(trophies.best::<Grab>(&daily()), Some(&better));
    }

    #[test]
    fn a_damaged_trophy_is_kept_and_named_once_and_the_others_are_read() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(file(folder.path(), 7), VERSION_1).unwrap();
        std::fs::write(file(folder.path(), 8), &VERSION_1[..40]).unwrap();
        let mut trophies = Trophies::default();
        let problems = read(folder.path(), &mut trophies);
        assert_eq!(trophies.best::<Grab>(&daily()).unwrap().rounds, 47);
        assert_eq!(problems.len(), 1);
        assert!(problems[0].to_string().contains("8.trophy.set-aside-1.ron"));
        assert!(read(folder.path(), &mut trophies).is_empty());
    }
}

//! Keeps the records of a tournament's games in a folder, each with its robots' notes and output.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{fs, io};

use grab_game::text::{fold, unknown};
use grab_host::Error;
use grab_host::files::{FileKind, Outputs, notes};
use grab_match::Record;
use grab_play::Playable;

use crate::result::GameResult;

/// Which games are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeptGames {
    /// Every game.
    All,
    /// Those in which the first robot plays and none of its seats has the first place.
    Lost,
}

impl FromStr for KeptGames {
    type Err = KeepError;

    fn from_str(name: &str) -> Result<Self, KeepError> {
        match fold(name).as_str() {
            "all" => Ok(Self::All),
            "lost" => Ok(Self::Lost),
            _ => Err(KeepError::UnknownChoice(name.to_owned())),
        }
    }
}

/// Why games cannot be kept.
#[derive(Debug, thiserror::Error)]
pub enum KeepError {
    /// The word is none of [`KeptGames`].
    #[error("write --keep all DIR or --keep lost DIR: {}", unknown("choice of games", .0, &["all", "lost"]))]
    UnknownChoice(String),
    /// The folder holds a game with the number of one that is to be played.
    #[error(
        "{0} is from an earlier run; name another folder, or add --force to replace that run's games"
    )]
    EarlierRun(PathBuf),
    /// A file cannot be written.
    #[error(transparent)]
    File(#[from] Error),
}

/// Which games to keep, and where.
#[derive(Clone, Debug)]
pub struct Keep {
    /// Which games.
    pub games: KeptGames,
    /// The folder, which is made if it is missing.
    pub folder: PathBuf,
    /// Whether to replace the games that an earlier run left there.
    pub force: bool,
}

impl Keep {
    /// Where the record of the game with this number goes.
    pub fn path_of(&self, number: u64) -> PathBuf {
        self.folder.join(format!("game-{number}.ron"))
    }

    /// Checks that games can be written, and that none of an earlier run could be taken for one that is to be played.
    pub(crate) fn prepare(&self, is_to_play: impl Fn(u64) -> bool) -> Result<(), KeepError> {
        let cannot_use = |error: io::Error| Error::io("use", &self.folder, &error);
        fs::create_dir_all(&self.folder).map_err(cannot_use)?;
        for entry in fs::read_dir(&self.folder).map_err(cannot_use)? {
            let path = entry.map_err(cannot_use)?.path();
            if !self.number_of(&path).is_some_and(&is_to_play) {
                continue;
            }
            if !self.force {
                return Err(KeepError::EarlierRun(path));
            }
            fs::remove_file(&path).map_err(|error| Error::io("remove", &path, &error))?;
        }
        Outputs::new([&self.folder], self.force).add(&self.path_of(0), FileKind::Record)?;
        Ok(())
    }

    /// The number of the game that a file is the record or the notes of.
    fn number_of(&self, path: &Path) -> Option<u64> {
        let name = path.file_name()?.to_str()?;
        let (number, _) = name.strip_prefix("game-")?.split_once('.')?;
        let number = number.parse().ok()?;
        let record = self.path_of(number);
        (path == record || path == notes::beside(&record)).then_some(number)
    }

    pub(crate) fn wants(&self, game: &GameResult) -> bool {
        let best_rank = game.seats_of(0).map(|seat| game.ranks[seat]).min();
        self.games == KeptGames::All || best_rank.is_some_and(|rank| rank > 1)
    }

    pub(crate) fn write<G: Playable>(
        &self,
        number: u64,
        record: &Record<G>,
        notes_text: &str,
    ) -> Result<(), Error> {
        let path = self.path_of(number);
        let mut outputs = Outputs::new([&self.folder], self.force);
        outputs.add_game(&path, G::KIND)?.write_game(record)?;
        let notes_file = outputs.add(&notes::beside(&path), FileKind::Notes)?;
        notes_file.write(notes_text.as_bytes())
    }
}

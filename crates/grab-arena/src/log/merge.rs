//! The logs of one tournament, read as one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use grab_game::text::plain;

use super::error::{LogError, Unusable};
use super::read::Reader;
use crate::difference::Differences;
use crate::game_set::GameSet;
use crate::report::{Numbers, Tally};
use crate::result::GameResult;
use crate::settings::Settings;
use crate::{LoggedGame, Measure, Report, Shard};

/// The logs of one tournament: a single one, or one for each shard.
///
/// ```no_run
/// let report = grab_arena::Logs::new(["shard-0.jsonl", "shard-1.jsonl"]).read()?;
/// assert_eq!(report.missing.count, 0);
/// # Ok::<(), grab_arena::LogError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Logs {
    paths: Vec<PathBuf>,
    by: Measure,
}

impl Logs {
    /// Names the files. Nothing is read yet.
    pub fn new(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let paths = paths.into_iter().map(|path| path.as_ref().to_owned());
        Self {
            paths: paths.collect(),
            by: Measure::default(),
        }
    }

    /// Chooses what the ratings go by.
    #[must_use]
    pub fn by(self, by: Measure) -> Self {
        Self { by, ..self }
    }

    /// Reads them all. A game that is there twice counts once, and a damaged line not at all; the report names both.
    ///
    /// # Errors
    /// If a file cannot be read, is no log, or is of another tournament than the first.
    pub fn read(&self) -> Result<Report, LogError> {
        let mut tally = None;
        let mut seen = GameSet::default();
        let mut doubled = GameSet::default();
        let (settings, notes) = self.each_game(|settings, file, game| {
            if seen.insert(game.number) {
                tally
                    .get_or_insert_with(|| Tally::new(settings))
                    .add(&game, file);
            } else {
                doubled.insert(game.number);
            }
        })?;
        let tally = tally.unwrap_or_else(|| Tally::new(&settings));
        let mut report = tally.report(&settings, self.by, &self.paths);
        if !settings.sequential {
            report.missing =
                Numbers::of((0..settings.games).filter(|&number| !seen.contains(number)));
        }
        report.doubled = Numbers::of(doubled.iter());
        report.note_missing_and_doubled();
        for note in notes {
            report.notes.push(plain(&note, 600));
        }
        Ok(report)
    }

    /// Finds one game by its number.
    ///
    /// # Errors
    /// As [`read`](Self::read) does, and if the game is not there.
    pub fn game(&self, number: u64) -> Result<LoggedGame, LogError> {
        let mut found = None;
        let (settings, _) = self.each_game(|_, _, game| {
            if game.number == number {
                found.get_or_insert(game);
            }
        })?;
        let last = settings.games - 1;
        let game = found.ok_or(LogError::NoSuchGame { number, last })?;
        Ok(LoggedGame::new(settings, game))
    }

    /// Finds those of some games that are there, by number.
    pub(crate) fn games(&self, numbers: &[u64]) -> Result<BTreeMap<u64, LoggedGame>, LogError> {
        let mut found = BTreeMap::new();
        self.each_game(|settings, _, game| {
            if numbers.contains(&game.number) {
                found
                    .entry(game.number)
                    .or_insert_with(|| LoggedGame::new(settings.clone(), game));
            }
        })?;
        Ok(found)
    }

    /// Visits each game with the index of its file. Returns the settings, and notes on what could not be read.
    fn each_game(
        &self,
        mut visit: impl FnMut(&Settings, usize, GameResult),
    ) -> Result<(Settings, Vec<String>), LogError> {
        let mut first = None;
        let mut notes = Vec::new();
        let mut shards = Vec::new();
        for (file, path) in self.paths.iter().enumerate() {
            let Some(mut reader) = Reader::open(path)? else {
                notes.push(format!("{} is empty.", path.display()));
                continue;
            };
            if reader.settings.tuning.is_some() {
                let path = path.clone();
                let cause = Unusable::Tuning;
                return Err(LogError::Unusable { path, cause });
            }
            let (settings, first_path) =
                first.get_or_insert_with(|| (reader.settings.clone(), path));
            let differences = Differences::between(&reader.settings, settings);
            if !differences.is_empty() {
                return Err(LogError::CannotMerge {
                    path: path.clone(),
                    first: first_path.to_path_buf(),
                    differences,
                });
            }
            while let Some(game) = reader.next_game()? {
                visit(settings, file, game);
            }
            settings.games = settings.games.max(reader.settings.games);
            notes.extend(reader.skipped.note());
            shards.append(&mut reader.shards);
        }
        notes.extend(Shard::note_absent(&shards));
        match first {
            Some((settings, _)) => Ok((settings, notes)),
            None => Err(LogError::AllEmpty(self.paths.clone())),
        }
    }
}

//! A league's logs: one for each batch, named by its number.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;

use grab_host::Error;

use super::error::LeagueError;
use super::folder::{ENTRIES, League};
use super::roster::split_name;
use crate::game_set::GameSet;
use crate::log::{LogError, Reader};
use crate::result::GameResult;
use crate::settings::{Robot, Settings};
use crate::text::line;

/// Game `g` of batch `b` has the number `b * BATCH_NUMBERS + g` in its league.
pub(super) const BATCH_NUMBERS: u64 = 10_000;
/// More threads than this would only wait for the one that adds the games up.
const MOST_READERS: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct LogFile {
    pub(super) batch: u32,
    pub(super) path: PathBuf,
    pub(super) bytes: u64,
}

/// The games of one log.
pub(super) struct LoggedBatch {
    pub(super) batch: u32,
    pub(super) settings: Settings,
    /// For each of its robots, the league's row, unless it has been removed from the league's file.
    pub(super) rows: Vec<Option<usize>>,
    /// In the order of their numbers in the log, each once.
    pub(super) games: Vec<GameResult>,
    /// Names the lines that could not be read.
    pub(super) damage: Option<String>,
}

/// Why none of a log's games count.
#[derive(Debug, thiserror::Error)]
pub(super) enum UnusedLog {
    #[error(transparent)]
    Unreadable(#[from] LogError),
    #[error("cannot use {}: it is not this league's log of that number", line(.0.display()))]
    Foreign(PathBuf),
}

/// What reading a log gives. It holds no batch if its run was killed before it wrote anything.
pub(super) type ReadLog = Result<Option<LoggedBatch>, UnusedLog>;

impl League {
    /// Its logs, in the order of their numbers.
    pub(super) fn logs(&self) -> Result<Vec<LogFile>, LeagueError> {
        let folder = self.logs_folder();
        let failed = |error: io::Error| Error::io("read", &folder, &error);
        let files = match fs::read_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            files => files.map_err(failed)?,
        };
        let mut logs = Vec::new();
        for file in files {
            let file = file.map_err(failed)?;
            let path = file.path();
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            if let Ok(batch) = stem.parse()
                && path == self.log_path(batch)
            {
                let bytes = file.metadata().map_or(0, |file| file.len());
                logs.push(LogFile { batch, path, bytes });
            }
        }
        logs.sort_unstable_by_key(|log| log.batch);
        Ok(logs)
    }

    pub(super) fn log_path(&self, batch: u32) -> PathBuf {
        self.logs_folder().join(format!("{batch:06}.jsonl"))
    }

    /// Makes the next log, still empty, and returns its number. Of two runs that try one number, only one gets it.
    pub(super) fn claim_batch(&self) -> Result<u32, LeagueError> {
        let folder = self.logs_folder();
        fs::create_dir_all(&folder).map_err(|error| Error::io("write", &folder, &error))?;
        let mut batch = self.logs()?.last().map_or(0, |log| log.batch);
        loop {
            batch = batch.wrapping_add(1);
            let path = self.log_path(batch);
            match File::create_new(&path) {
                Ok(_) => return Ok(batch),
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(Error::io("write", &path, &error).into()),
            }
        }
    }

    /// What a log says of the robot in this row.
    pub(super) fn logged_robot(&self, row: usize, version: usize) -> Robot {
        let entry = &self.roster.entries[row];
        Robot {
            label: format!("{} (v{version})", entry.name),
            name: split_name(&entry.name).0.to_owned(),
            build: entry.build.clone().unwrap_or_default(),
            path: Some(logged_path(entry.number)),
            ..Robot::default()
        }
    }

    /// Reads logs on several threads, and hands them over in order.
    pub(super) fn read_logs(&self, logs: &[LogFile], mut receive: impl FnMut(&LogFile, ReadLog)) {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let readers = cores.min(MOST_READERS);
        let rows = &self.rows_by_path();
        thread::scope(|scope| {
            let mut queues = Vec::new();
            for first in 0..readers {
                let (sender, queue) = mpsc::sync_channel(1);
                let read_share = move || {
                    for log in logs.iter().skip(first).step_by(readers) {
                        let _ = sender.send(self.read_with(log.batch, &log.path, rows));
                    }
                };
                // If there is no thread to be had, its queue is closed, and its logs are read below.
                let _ = thread::Builder::new().spawn_scoped(scope, read_share);
                queues.push(queue);
            }
            for (log, queue) in logs.iter().zip(queues.iter().cycle()) {
                let read_here = |_| self.read_with(log.batch, &log.path, rows);
                receive(log, queue.recv().unwrap_or_else(read_here));
            }
        });
    }

    pub(super) fn read_log(&self, batch: u32) -> ReadLog {
        self.read_with(batch, &self.log_path(batch), &self.rows_by_path())
    }

    fn rows_by_path(&self) -> HashMap<String, usize> {
        let entries = self.roster.entries.iter();
        entries
            .map(|entry| logged_path(entry.number))
            .zip(0..)
            .collect()
    }

    fn read_with(&self, batch: u32, path: &Path, rows: &HashMap<String, usize>) -> ReadLog {
        let Some(mut reader) = Reader::open(path)? else {
            return Ok(None);
        };
        if !self.is_own(batch, &reader.settings) {
            return Err(UnusedLog::Foreign(path.to_owned()));
        }
        let mut seen = GameSet::default();
        let mut games = Vec::new();
        while let Some(game) = reader.next_game()? {
            if game.number < BATCH_NUMBERS && seen.insert(game.number) {
                games.push(game);
            }
        }
        games.sort_by_key(|game| game.number);
        let row_of = |robot: &Robot| rows.get(robot.path.as_ref()?).copied();
        Ok(Some(LoggedBatch {
            batch,
            rows: reader.settings.robots.iter().map(row_of).collect(),
            games,
            damage: reader.skipped.note(),
            settings: reader.settings,
        }))
    }

    fn is_own(&self, batch: u32, logged: &Settings) -> bool {
        logged.game == self.roster.game
            && logged.seats == self.roster.seats
            && logged.games <= BATCH_NUMBERS
            && logged.seed == self.roster.batch_seed(batch)
    }
}

/// How the logs name the version with this number, on every system.
fn logged_path(number: u32) -> String {
    format!("{ENTRIES}/{number}")
}

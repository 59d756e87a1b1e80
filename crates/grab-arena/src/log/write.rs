//! Adds to a log, after finding where it stopped.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use encoding_rs::{Encoding, UTF_8};
use serde::Serialize;

use super::error::LogError;
use super::lock::open_as_only_writer;
use super::read::{Reader, Skipped};
use crate::difference::Differences;
use crate::result::GameResult;
use crate::settings::Settings;

/// The most work that a power cut loses.
const SYNC_EVERY: Duration = Duration::from_secs(10);

pub(crate) struct Writer {
    path: PathBuf,
    file: File,
    /// Whether it is a file, and not a pipe or a device.
    is_stored: bool,
    unwritten: Vec<u8>,
    synced: Instant,
}

impl Writer {
    /// Opens or makes the log of this tournament, and hands over the games that it holds already.
    pub(crate) fn open(
        path: &Path,
        settings: &Settings,
        found: impl FnMut(GameResult),
    ) -> Result<(Self, Skipped), LogError> {
        let failed = |error: io::Error| grab_host::Error::io("write", path, &error);
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).map_err(failed)?;
        }
        let is_stored = !fs::metadata(path).is_ok_and(|there| !there.is_file());
        let opened = if is_stored {
            open_as_only_writer(path)
        } else {
            File::options().append(true).open(path).map(Some)
        };
        let Some(file) = opened.map_err(failed)? else {
            return Err(LogError::InUse(path.to_owned()));
        };
        let reader = if is_stored {
            Reader::of_file(file.try_clone().map_err(failed)?, path)?
        } else {
            None
        };
        let mut log = Self {
            path: path.to_owned(),
            file,
            is_stored,
            unwritten: Vec::new(),
            synced: Instant::now(),
        };
        let skipped = match reader {
            Some(reader) => log.resume(reader, settings, found)?,
            None => {
                log.cut_off(u64::MAX).map_err(failed)?;
                log.push(settings);
                Skipped::default()
            }
        };
        log.append(&[])?;
        Ok((log, skipped))
    }

    fn resume(
        &mut self,
        mut reader: Reader,
        wanted: &Settings,
        mut found: impl FnMut(GameResult),
    ) -> Result<Skipped, LogError> {
        let path = self.path.clone();
        let mut differences = Differences::between(&reader.settings, wanted);
        differences.compare("shard", reader.settings.shard, wanted.shard);
        if !differences.is_empty() {
            return Err(LogError::OtherSettings { path, differences });
        }
        while let Some(game) = reader.next_game()? {
            found(game);
        }
        let games = reader.settings.games;
        if games > wanted.games {
            return Err(LogError::FewerGames {
                path,
                logged: games,
                wanted: wanted.games,
            });
        }
        let failed = |error: io::Error| grab_host::Error::io("write", &self.path, &error);
        if !self.takes_utf8().map_err(failed)? {
            return Err(LogError::Utf16(path));
        }
        self.cut_off(reader.torn as u64).map_err(failed)?;
        if reader.torn == 0 && !reader.lines.is_ended {
            self.unwritten.push(b'\n');
        }
        if games < wanted.games {
            self.push(wanted);
        }
        Ok(reader.skipped)
    }

    /// Whether lines in UTF-8 can be added without spoiling the file.
    fn takes_utf8(&self) -> io::Result<bool> {
        let mut start = [0; 3];
        (&self.file).rewind()?;
        (&self.file).read_exact(&mut start)?;
        Ok(Encoding::for_bom(&start).is_none_or(|(encoding, _)| encoding == UTF_8))
    }

    /// Drops up to this many bytes from the end, and makes the next line go there.
    fn cut_off(&self, bytes: u64) -> io::Result<()> {
        if !self.is_stored {
            return Ok(());
        }
        if bytes > 0 {
            let length = self.file.metadata()?.len();
            self.file.set_len(length.saturating_sub(bytes))?;
        }
        (&self.file).seek(SeekFrom::End(0))?;
        Ok(())
    }

    fn push(&mut self, line: &impl Serialize) {
        serde_json::to_writer(&mut self.unwritten, line)
            .expect("plain data can be written as JSON");
        self.unwritten.push(b'\n');
    }

    pub(crate) fn append(&mut self, games: &[GameResult]) -> Result<(), LogError> {
        for game in games {
            self.push(game);
        }
        self.file
            .write_all(&self.unwritten)
            .map_err(|error| self.failure(&error))?;
        self.unwritten.clear();
        if self.synced.elapsed() < SYNC_EVERY {
            Ok(())
        } else {
            self.sync()
        }
    }

    pub(crate) fn sync(&mut self) -> Result<(), LogError> {
        self.synced = Instant::now();
        if self.is_stored {
            self.file.sync_data().map_err(|error| self.failure(&error))
        } else {
            Ok(())
        }
    }

    fn failure(&self, error: &io::Error) -> LogError {
        LogError::Append(grab_host::Error::io("write", &self.path, error))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Logs;

    #[test]
    fn a_running_log_can_be_read_but_not_written_by_another() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log.jsonl");
        let settings = Settings::example(2, 2, 4);
        let (mut running, _) = Writer::open(&path, &settings, drop).unwrap();
        let game = GameResult::example(&settings, 0, f64::from);
        running.append(&[game]).unwrap();

        assert_eq!(Logs::new([&path]).read().unwrap().games, 1);
        let refusal = Writer::open(&path, &settings, drop).err().unwrap();
        assert!(matches!(refusal, LogError::InUse(_)), "{refusal}");
        drop(running);
        assert!(Writer::open(&path, &settings, drop).is_ok());
    }
}

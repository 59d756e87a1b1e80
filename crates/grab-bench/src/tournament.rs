//! Runs real tournaments, and asks the system what they cost.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::Result;
use serde_json::Value;
use wait4::Wait4;

use crate::error::BenchError;
use crate::work::{Cost, SEATS, SEED};

pub(crate) struct Cli(PathBuf);

pub(crate) struct Measured {
    /// The processor time is that of `grab-cli` and all its children, from start to exit.
    pub(crate) cost: Cost,
    pub(crate) wall_seconds: f64,
    /// The peak of the largest process.
    pub(crate) megabytes: f64,
}

/// What a command printed and cost, with all its children.
pub(crate) struct Finished {
    pub(crate) printed: Vec<u8>,
    pub(crate) cpu_seconds: f64,
    pub(crate) wall_seconds: f64,
    /// The peak of the largest process.
    pub(crate) megabytes: f64,
}

impl Cli {
    /// Makes sure that the robots are loaded from libraries, since the built-in ones would stand in unnoticed.
    pub(crate) fn new(program: PathBuf) -> Result<Self> {
        let home = tempfile::tempdir()?;
        let listing = Command::new(&program)
            .args(["robots", "--json"])
            .env("GRAB_HOME", home.path())
            .output()?;
        let listing: Value = serde_json::from_slice(&listing.stdout)?;
        let is_library = |robot: &Value| {
            robot["path"]
                .as_str()
                .is_some_and(|path| std::fs::metadata(path).is_ok())
        };
        if !listing["robots"]
            .as_array()
            .is_some_and(|robots| robots.iter().all(is_library))
        {
            return Err(BenchError::NoLibraries(program).into());
        }
        Ok(Self(std::path::absolute(program)?))
    }

    pub(crate) fn program(&self) -> &Path {
        &self.0
    }

    /// Plays a logged tournament with this robot in every seat, under the default limits.
    pub(crate) fn tournament(
        &self,
        robot: &str,
        games: u64,
        jobs: u32,
        flags: &str,
    ) -> Result<Measured> {
        let folder = tempfile::tempdir()?;
        let robots = [robot; SEATS].join(",");
        let arguments = format!(
            "tournament --robots {robots} --games {games} --jobs {jobs} --seed {SEED} --json --out log.jsonl {flags}"
        );
        let finished = self.run(folder.path(), &arguments)?;
        let result: Value = serde_json::from_slice(&finished.printed)?;
        let is_clean = result["games"] == games && result["robots"][0]["faults"] == 0;
        if !is_clean {
            return Err(BenchError::FaultyTournament.into());
        }
        let moves = result["moves"]
            .as_u64()
            .ok_or(BenchError::FaultyTournament)?;
        let cpu_seconds = finished.cpu_seconds;
        Ok(Measured {
            cost: Cost { moves, cpu_seconds },
            wall_seconds: finished.wall_seconds,
            megabytes: finished.megabytes,
        })
    }

    /// Runs a command in a folder that is also its Grab folder. The arguments are split at spaces.
    pub(crate) fn run(&self, folder: &Path, arguments: &str) -> Result<Finished> {
        let printed = folder.join("printed");
        let mut command = Command::new(&self.0);
        command
            .args(arguments.split_whitespace())
            .current_dir(folder)
            .env("GRAB_HOME", folder)
            .stdin(Stdio::null())
            .stdout(std::fs::File::create(&printed)?);

        let began = Instant::now();
        let ended = command.spawn()?.wait4()?;
        let wall_seconds = began.elapsed().as_secs_f64();
        if !ended.status.success() {
            let arguments = arguments.to_owned();
            return Err(BenchError::CommandFailed { arguments }.into());
        }
        Ok(Finished {
            printed: std::fs::read(printed)?,
            cpu_seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
            wall_seconds,
            megabytes: ended.rusage.maxrss as f64 / 1e6,
        })
    }
}

//! Packed robots against their libraries.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::Result;
use grab_core::Grab;
use grab_game::{Game, PlayerId, Seed};
use grab_host::{Catalog, Entrant, ProcessRobot, Runner};
use grab_match::{Brain, Start};

use crate::error::BenchError;
use crate::tournament::Cli;
use crate::work::SEED;

/// Packs one of the shipped robots into a folder, and returns its file.
pub(crate) fn pack(cli: &Cli, robot: &str, folder: &Path) -> Result<PathBuf> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../robots");
    let file = folder.join(format!("{robot}.wasm"));
    let status = Command::new(cli.program())
        .args(["pack", "--no-trial", "--out"])
        .args([&file, &source.join(robot)])
        .stdout(Stdio::null())
        .status()?;
    if !status.success() {
        return Err(BenchError::NotPacked(robot.to_owned()).into());
    }
    Ok(file)
}

/// Seconds by the clock from starting a robot's process until it is ready for its first move.
pub(crate) struct StartTimes {
    /// With nothing in the cache.
    pub(crate) first: f64,
    /// The median of those that follow.
    pub(crate) later: f64,
}

pub(crate) fn start_times(cli: &Cli, file: &Path) -> Result<StartTimes> {
    const LATER_STARTS: usize = 51;
    let cache = tempfile::tempdir()?;
    let mut runner = Runner::with_program(cli.program());
    runner.compiled_folder = Some(cache.path().to_owned());
    let entrant = Entrant::new(Catalog::robots_at(file, &runner)?.remove(0), [])?;
    let game = Grab::example(SEED);
    let start = Start::new(PlayerId(0), Seed::default(), runner.limits.move_time);
    let time_start = || -> Result<f64> {
        let mut robot = ProcessRobot::new(entrant.clone(), &runner);
        let began = Instant::now();
        Brain::<Grab>::start(&mut robot, &start, game.view())?;
        Ok(began.elapsed().as_secs_f64())
    };
    let first = time_start()?;
    let mut later = Vec::new();
    for _ in 0..LATER_STARTS {
        later.push(time_start()?);
    }
    later.sort_by(f64::total_cmp);
    let later = later[LATER_STARTS / 2];
    Ok(StartTimes { first, later })
}

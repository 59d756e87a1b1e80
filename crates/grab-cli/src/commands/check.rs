//! `grab-cli check`

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use grab_game::Options;
use grab_game::text::fold;
use grab_host::args::RobotArgs;
use grab_host::{Catalog, Entrant, Home, ProcessRobot, RobotInfo, Runner, TroubleSlot, files};
use grab_play::{GameKind, Playable, with_game};
use grab_robot_api::testing::check_brain;

use crate::error::CliError;
use crate::{build_robot, output};

/// Try a robot in small, large and odd set-ups, and say what is wrong with it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grab-cli check ./turtle
  grab-cli check turtle/target/release/libturtle.so
  grab-cli check basic")]
pub(crate) struct Args {
    /// The name of an installed robot, or the path of a crate's folder, a library, a packed robot or a manifest;
    /// PATH#NAME picks one robot of several
    path: PathBuf,

    #[command(flatten)]
    loading: RobotArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let runner = args.loading.runner()?;
    let robots = match installed(args, &runner)? {
        Some(robot) => vec![robot],
        None => build_robot::package(&args.path, &runner)?.robots().to_vec(),
    };
    let mut failed = Vec::new();
    for robot in robots {
        let entrant = Entrant::new(Arc::clone(&robot), [])?;
        let has_passed = with_game!(robot.game, G => check::<G>(&entrant, &runner))?;
        if !has_passed {
            failed.push(robot.name.clone());
        }
    }
    if failed.is_empty() {
        return Ok(());
    }
    Err(CliError::CheckFailed { robots: failed }.into())
}

/// The installed robot of the name that was typed, if it was a name and not a path.
fn installed(args: &Args, runner: &Runner) -> Result<Option<Arc<RobotInfo>>> {
    let typed = args.path.to_string_lossy();
    if typed.contains(['/', '\\']) || args.path.is_file() {
        return Ok(None);
    }
    let catalog = Catalog::scan(&args.loading.folders()?, runner);
    catalog.check_complete()?;
    let robot = GameKind::ALL
        .into_iter()
        .find_map(|game| catalog.find(game, &typed).ok());
    if robot.is_some() && args.path.is_dir() {
        output::progress(format_args!(
            "note: `{typed}` is the installed robot; to check the folder of that name, write `./{typed}`"
        ));
    }
    Ok(robot.cloned())
}

/// Prints the report on a robot, and returns whether it passed.
fn check<G: Playable>(entrant: &Entrant, runner: &Runner) -> Result<bool> {
    let seat = entrant.seat();
    output::progress(format_args!("Checking {}", seat.name));
    let trouble = TroubleSlot::default();
    let process = || {
        let mut process = ProcessRobot::new(entrant.clone(), runner);
        process.trouble = trouble.clone();
        process
    };
    let edition = entrant.robot().edition;
    let report = check_brain::<G, _>(&seat, edition, runner.limits.move_time, process);
    trouble.check()?;
    output::line(format_args!("Robot:        {} ({})", seat.name, G::TITLE))?;
    output::line(format_args!(
        "From:         {}",
        output::path(entrant.robot().place().as_ref())
    ))?;
    output::line(&report)?;
    if let Err(note) = entrant.check_edition(G::Options::EDITION) {
        output::line(format_args!("Not tried:    the newer rules. {note}"))?;
    }
    if let Some(finding) = report.findings.first() {
        let path = Home::find()?
            .path()
            .join("checks")
            .join(fold(&seat.name) + ".ron");
        files::write_record(&path, &finding.record)?;
        let for_rust = if entrant.robot().is_program() {
            ""
        } else {
            ", or step through it with `testing::Rerun`"
        };
        output::line(format_args!(
            "The game up to the first fault is in {}. Open it in `grab`{for_rust}.",
            output::path(&path)
        ))?;
    }
    Ok(report.is_ok())
}

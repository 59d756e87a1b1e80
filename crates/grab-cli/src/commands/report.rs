//! `grab-cli report`

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use grab_arena::{Logs, Report, RobotSources};
use grab_host::args::RobotArgs;
use grab_host::files::{FileKind, Outputs};
use grab_host::{Catalog, RobotInfo, Runner};
use indicatif::{ProgressBar, ProgressFinish};

use super::tournament::MeasureArgs;
use crate::output;

/// Merge a tournament's logs and report on them, or play one of its games again to watch it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grab-cli report run.jsonl --html run.html
  grab-cli report shard-*.jsonl --json
  grab-cli report run.jsonl --replay 17 --save game.ron --notes && grab game.ron")]
pub(crate) struct Args {
    /// The logs that `grab-cli tournament --out` wrote
    #[arg(required = true, value_name = "FILE")]
    logs: Vec<PathBuf>,

    #[command(flatten)]
    measure: MeasureArgs,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Also write the report as one self-contained page. The worst losses are played again, for their charts
    #[arg(long, value_name = "OUT", group = "playing")]
    html: Option<PathBuf>,

    /// Leave the charts out of the page, and start no robot
    #[arg(long, requires = "html", conflicts_with = "replay")]
    no_charts: bool,

    /// Play the game with this number again, and check that it is the logged one
    #[arg(long, value_name = "N", group = "playing")]
    replay: Option<u64>,

    /// Write that game's record, which `grab FILE` shows
    #[arg(
        long,
        value_name = "FILE",
        requires = "replay",
        conflicts_with = "html"
    )]
    save: Option<PathBuf>,

    /// Write each move's notes, marks, prints and time beside the record, as NAME.notes.jsonl
    #[arg(long, requires = "save", conflicts_with = "html")]
    notes: bool,

    /// Replace a file even if it is of another kind or write-protected
    #[arg(long)]
    force: bool,

    /// The library or manifest of a robot that is not installed, for --replay or the page's charts
    #[arg(long, value_name = "PATH", requires = "playing")]
    robot: Vec<PathBuf>,

    #[command(flatten)]
    loading: RobotArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let mut outputs = Outputs::new(args.logs.iter().chain(&args.robot), args.force);
    let logs = Logs::new(&args.logs).by(args.measure.by);
    if let Some(number) = args.replay {
        return replay(&logs, number, &mut outputs, args);
    }
    let page = args
        .html
        .as_deref()
        .map(|path| outputs.add(path, FileKind::Html))
        .transpose()?;
    let report = logs.read()?;
    if let Some(page) = page {
        page.write(html(&logs, &report, args)?.as_bytes())?;
    }
    output::report(&report, args.json)
}

fn html(logs: &Logs, report: &Report, args: &Args) -> Result<String> {
    if args.no_charts {
        return Ok(report.to_html());
    }
    let (catalog, runner) = args.loading.scan()?;
    let robots = RobotSources {
        catalog: &catalog,
        others: &given_robots(args, &runner)?,
        runner: &runner,
    };
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    let starting =
        |number| spinner.set_message(format!("Playing game {number} again for its chart"));
    Ok(logs.page(report, &robots, starting)?)
}

/// The robots that `--robot` names.
fn given_robots(args: &Args, runner: &Runner) -> Result<Vec<Arc<RobotInfo>>> {
    let mut robots = Vec::new();
    for path in &args.robot {
        robots.extend(Catalog::robots_at(path, runner)?);
    }
    Ok(robots)
}

fn replay(logs: &Logs, number: u64, outputs: &mut Outputs, args: &Args) -> Result<()> {
    let game = logs.game(number)?;
    let save = args
        .save
        .as_deref()
        .map(|path| outputs.add_game(path, game.game()))
        .transpose()?;
    let notes = match &args.save {
        Some(path) if args.notes => Some(output::add_notes(outputs, path)?),
        _ => None,
    };
    let (catalog, runner) = args.loading.scan()?;
    let robots = RobotSources {
        catalog: &catalog,
        others: &given_robots(args, &runner)?,
        runner: &runner,
    };
    let old_notes = args.save.as_deref().and_then(output::notes_of);
    let rerun = game.rerun(&robots, save.as_ref(), notes.as_ref())?;
    if let Some(old_notes) = old_notes.filter(|_| !args.notes) {
        output::remove_notes(&old_notes)?;
    }
    output::summary(&rerun.summary, args.json)?;
    match rerun.difference {
        Some(difference) => Err(anyhow::Error::msg(difference)),
        None => Ok(()),
    }
}

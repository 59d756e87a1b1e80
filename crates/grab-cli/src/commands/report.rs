//! `grab-cli report`

use std::path::PathBuf;

use anyhow::Result;
use grab_arena::Logs;
use grab_host::Catalog;
use grab_host::args::RobotArgs;
use grab_host::files::{FileKind, Outputs};

use super::tournament::MeasureArgs;
use crate::output;

/// Merge a tournament's logs and report on them, or play one of its games again to watch it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grab-cli report run.jsonl --html run.html
  grab-cli report shard-*.jsonl --json
  grab-cli report run.jsonl --replay 17 --save game.ron && grab game.ron")]
pub(crate) struct Args {
    /// The logs that `grab-cli tournament --out` wrote
    #[arg(required = true, value_name = "FILE")]
    logs: Vec<PathBuf>,

    #[command(flatten)]
    measure: MeasureArgs,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Also write the report as one self-contained page
    #[arg(long, value_name = "OUT", conflicts_with = "replay")]
    html: Option<PathBuf>,

    /// Play the game with this number again, and check that it is the logged one
    #[arg(long, value_name = "N")]
    replay: Option<u64>,

    /// Write that game's record, which `grab FILE` shows
    #[arg(long, value_name = "FILE", requires = "replay")]
    save: Option<PathBuf>,

    /// Replace a file even if it is of another kind or write-protected
    #[arg(long)]
    force: bool,

    /// The library or manifest of a robot in that game that is not installed
    #[arg(long, value_name = "PATH", requires = "replay")]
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
        page.write(report.to_html().as_bytes())?;
    }
    output::report(&report, args.json)
}

fn replay(logs: &Logs, number: u64, outputs: &mut Outputs, args: &Args) -> Result<()> {
    let game = logs.game(number)?;
    let save = args
        .save
        .as_deref()
        .map(|path| outputs.add_game(path, game.game()))
        .transpose()?;
    let (catalog, runner) = args.loading.scan()?;
    let mut others = Vec::new();
    for path in &args.robot {
        others.extend(Catalog::robots_at(path, &runner)?);
    }
    let rerun = game.rerun(&catalog, &others, &runner, save.as_ref())?;
    output::summary(&rerun.summary, args.json)?;
    match rerun.difference {
        Some(difference) => Err(anyhow::Error::msg(difference)),
        None => Ok(()),
    }
}

//! `grab-cli report`

use std::fs;
use std::path::{Path, PathBuf};

use grab_arena::Logs;
use grab_host::args::RobotArgs;
use grab_host::{Catalog, Error, Result, files};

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

    /// The library or manifest of a robot in that game that is not installed
    #[arg(long, value_name = "PATH", requires = "replay")]
    robot: Vec<PathBuf>,

    #[command(flatten)]
    loading: RobotArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    args.html
        .iter()
        .chain(&args.save)
        .try_for_each(|path| spare_logs(path, &args.logs))?;
    let logs = Logs::new(&args.logs).by(args.measure.by);
    if let Some(number) = args.replay {
        return replay(&logs, number, args);
    }
    let report = logs.read()?;
    if let Some(path) = &args.html {
        files::write(path, report.to_html().as_bytes())?;
    }
    if args.json {
        output::json(&report)
    } else {
        output::line(report)
    }
}

fn replay(logs: &Logs, number: u64, args: &Args) -> Result<()> {
    let game = logs.game(number)?;
    let (catalog, runner) = args.loading.scan()?;
    let others = args
        .robot
        .iter()
        .map(|path| Catalog::robots_at(path, &runner))
        .collect::<Result<Vec<_>>>()?;
    let rerun = game.rerun(&catalog, &others.concat(), &runner)?;
    if let Some(path) = &args.save {
        files::write(path, rerun.record.as_bytes())?;
    }
    output::summary(&rerun.summary, args.json)?;
    rerun
        .difference
        .map_or(Ok(()), |difference| Err(Error::new(difference)))
}

/// `report --html *.jsonl` must not turn the first log into a page.
fn spare_logs(output: &Path, logs: &[PathBuf]) -> Result<()> {
    let Ok(there) = fs::canonicalize(output) else {
        return Ok(());
    };
    let is_given = logs
        .iter()
        .any(|log| fs::canonicalize(log).is_ok_and(|log| log == there));
    if is_given || (there.is_file() && Logs::new([output]).read().is_ok()) {
        return Err(Error::file(
            "write",
            output,
            "it is a tournament's log; name another file",
        ));
    }
    Ok(())
}

//! `grab-cli compare`

use std::process::ExitCode;

use anyhow::Result;
use grab_arena::{Format, SequentialTest, TournamentPlan, Verdict};
use grab_host::rejoin_paths;

use super::tournament::{RunArgs, progress_meter};
use crate::output;

/// Play until it is clear whether one robot is better than another
#[derive(clap::Args)]
#[command(after_help = "\
The exit code is 0 for better, 3 for not better and 4 for undecided; 1 and 2 are errors.

Examples:
  grab-cli compare turtle basic
  grab-cli compare champion:budget=100 strategist --field basic,tactician
  grab-cli compare scholar pupil --game dots --openings 4")]
pub(crate) struct Args {
    /// The robot that should be better: a name or a library's path, with any parameters as `:name=value`
    new: String,

    /// The robot to beat
    old: String,

    /// Let each face these robots on the same maps, instead of the other
    #[arg(long, value_delimiter = ',', value_name = "A,B,..")]
    field: Vec<String>,

    /// The most games to play
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    games: u64,

    #[command(flatten)]
    test: TestArgs,

    #[command(flatten)]
    run: RunArgs,
}

/// What `tune` shares with it.
#[derive(clap::Args)]
pub(crate) struct TestArgs {
    /// The smallest gain that must not be missed, in rating points. Half as much takes four times the games
    #[arg(long, value_name = "POINTS", default_value_t = 20.0)]
    margin: f64,

    /// The chance of each wrong verdict
    #[arg(long, value_name = "P", default_value_t = 0.05)]
    error_rate: f64,
}

impl TestArgs {
    pub(crate) fn test(&self) -> Result<SequentialTest> {
        Ok(SequentialTest::new(self.margin, self.error_rate)?)
    }
}

pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    let test = args.test.test()?;
    let mut plan = TournamentPlan::new(args.games);
    plan.format = Format::Comparison;
    let mut robots = vec![args.new.clone(), args.old.clone()];
    robots.extend(rejoin_paths(&args.field));
    let tournament = args.run.prepare(&robots, plan)?;
    let comparison = tournament.compare(&test, progress_meter("at most "))?;
    output::report(&comparison, args.run.json)?;
    Ok(ExitCode::from(match comparison.verdict {
        Verdict::Better => 0,
        Verdict::NotBetter => 3,
        Verdict::Undecided => 4,
    }))
}

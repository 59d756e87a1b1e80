//! `grab-cli tune`

use std::path::PathBuf;

use anyhow::Result;
use grab_arena::{Tuning, TuningPlan};
use grab_host::args::{GameArgs, RobotArgs};
use grab_host::install::{Package, RobotsFolder, SingleRobot};
use grab_host::{Entrant, rejoin_paths};

use super::compare::TestArgs;
use super::install::describe;
use super::tournament::{JobsArgs, MeasureArgs, progress_meter};
use crate::output;

/// Search a robot's parameters for better values, and check them on fresh maps
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grab-cli tune captain --game archipelago --field captain,deckhand --games 4000 --out tune.jsonl
  grab-cli tune scholar --game dots --width 12 --height 12 --field scholar --games 2000 --as Tuned")]
pub(crate) struct Args {
    /// The robot: a name or a library's path, with any starting values as `:name=value`
    robot: String,

    /// The robots that it is to do well against
    #[arg(long, required = true, value_delimiter = ',', value_name = "A,B,..")]
    field: Vec<String>,

    /// The parameters to search [default: all that have a range or choices]
    #[arg(long, value_delimiter = ',', value_name = "P,Q,..")]
    only: Vec<String>,

    /// The games of the search. The check takes at most as many again
    #[arg(long, value_name = "N")]
    games: u64,

    /// Keep a log with a line for each game. If it exists, go on where it stopped
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Install the result under this name, with its values as the defaults
    #[arg(long = "as", value_name = "NAME")]
    alias: Option<String>,

    /// Replace or hide another robot of that name
    #[arg(long, requires = "alias")]
    force: bool,

    /// Players in each game [default: the robot and the field, as far as the game allows]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,

    /// Begin each map with N seeded random moves [default: 4 in a game without chance, else 0]
    #[arg(long, value_name = "N")]
    openings: Option<u32>,

    #[command(flatten)]
    test: TestArgs,

    #[command(flatten)]
    measure: MeasureArgs,

    #[command(flatten)]
    jobs: JobsArgs,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    setup: GameArgs,

    #[command(flatten)]
    loading: RobotArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let test = args.test.test()?;
    let (catalog, runner) = args.loading.scan()?;
    let mut typed = vec![args.robot.clone()];
    typed.extend(rejoin_paths(&args.field));
    let robots = catalog.entrants(args.setup.kind(), &typed)?;
    let robot = &robots[0];
    let plan = TuningPlan {
        games: args.games,
        only: args.only.clone(),
        seats: args.seats,
        openings: args.openings,
        by: args.measure.by,
        jobs: args.jobs.get(),
        log: args.out.clone(),
    };
    let tuning = Tuning::new(robot, &robots[1..], &args.setup, plan, &runner)?;
    let alias = args.alias.as_deref();
    // A name that is taken is found before the search, which takes a while.
    if alias.is_some() {
        RobotsFolder::open(&runner)?.check(&package_of(robot), alias, args.force)?;
    }
    if args.setup.seed.is_none() {
        output::progress(format_args!("Tuning with --seed {}", tuning.seed()));
    }

    let outcome = tuning.run(
        &test,
        progress_meter(""),
        progress_meter("checking for at most "),
    )?;
    output::report(&outcome, args.json)?;
    if alias.is_some() {
        let package = package_of(&outcome.entrant);
        let installed = RobotsFolder::open(&runner)?.install(&package, alias, args.force)?;
        if args.json {
            output::progress(describe(&installed));
        } else {
            output::line(describe(&installed))?;
        }
    }
    Ok(())
}

fn package_of(robot: &Entrant) -> Package {
    Package::of_single(SingleRobot::new(robot))
}

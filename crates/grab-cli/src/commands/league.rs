//! `grab-cli league`

use std::path::PathBuf;

use anyhow::Result;
use grab_arena::{League, LeagueEvent, LeaguePlan, MAX_GAMES};
use grab_host::args::{GameArgs, RobotArgs};

use super::tournament::{JobsArgs, MeasureArgs, progress_meter};
use crate::output;

/// Keep a standing table in a folder, which robots join and leave at any time
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grab-cli league new club --countries 60
  grab-cli league add club turtle basic simple
  grab-cli league run club --games 2000
  grab-cli league retire club simple
  grab-cli league show club --html club.html")]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    New(NewArgs),
    Add(AddArgs),
    Retire(RetireArgs),
    Run(RunArgs),
    Show(ShowArgs),
}

/// Make a league with no entries. All its games are played with these settings
#[derive(clap::Args)]
#[command(mut_arg("robots_dir", |arg| arg.hide(true)))]
struct NewArgs {
    /// The league's folder
    dir: PathBuf,

    /// Players in each game [default: as many as in the game's usual options]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,

    /// Begin each map with N seeded random moves [default: 4 in a game without chance, else 0]
    #[arg(long, value_name = "N")]
    openings: Option<u32>,

    #[command(flatten)]
    setup: GameArgs,

    #[command(flatten)]
    loading: RobotArgs,
}

/// Enter a copy of each robot. One with the name of an entry is its new version
#[derive(clap::Args)]
#[command(mut_arg("move_time", |arg| arg.hide(true)))]
struct AddArgs {
    /// The league's folder
    dir: PathBuf,

    /// Names or paths, with any parameters as `:name=value`, or a folder of packed robots
    #[arg(required = true, value_name = "ROBOT")]
    robots: Vec<String>,

    /// The entry's name, if it is not to be the robot's or its packed file's
    #[arg(long = "as", value_name = "NAME")]
    alias: Option<String>,

    #[command(flatten)]
    loading: RobotArgs,
}

/// Give an entry no further games. Those that it has played still count
#[derive(clap::Args)]
struct RetireArgs {
    /// The league's folder
    dir: PathBuf,

    /// The entry
    name: String,
}

/// Play more games, where they tell most, and print the table
#[derive(clap::Args)]
#[command(mut_arg("move_time", |arg| arg.hide(true)))]
struct RunArgs {
    /// The league's folder
    dir: PathBuf,

    /// How many more games to play
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,

    #[command(flatten)]
    measure: MeasureArgs,

    #[command(flatten)]
    jobs: JobsArgs,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    loading: RobotArgs,
}

/// Print the table from all games so far
#[derive(clap::Args)]
#[command(mut_arg("move_time", |arg| arg.hide(true)))]
struct ShowArgs {
    /// The league's folder
    dir: PathBuf,

    #[command(flatten)]
    measure: MeasureArgs,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Also write a page with the standings, the ratings' history and some games, whose records go into `games/` beside it
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,

    /// Put the games with these numbers on the page too
    #[arg(long, value_delimiter = ',', value_name = "N,..", requires = "html")]
    replay: Vec<u64>,

    /// Replace a file even if it is of another kind or write-protected
    #[arg(long, requires = "html")]
    force: bool,

    #[command(flatten)]
    loading: RobotArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    match &args.action {
        Action::New(args) => new(args),
        Action::Add(args) => add(args),
        Action::Retire(args) => retire(args),
        Action::Run(args) => play(args),
        Action::Show(args) => show(args),
    }
}

fn new(args: &NewArgs) -> Result<()> {
    let plan = LeaguePlan {
        seats: args.seats,
        openings: args.openings,
    };
    let league = League::create(&args.dir, &args.setup, plan, &args.loading)?;
    output::line(format_args!(
        "Made a league of {} with {} seats in {}. Enter robots with `grab-cli league add`.",
        league.game().title(),
        league.seats(),
        output::path(&args.dir)
    ))
}

fn add(args: &AddArgs) -> Result<()> {
    let mut league = League::open(&args.dir)?;
    for admission in league.add(&args.robots, args.alias.as_deref(), &args.loading)? {
        output::line(admission)?;
    }
    Ok(())
}

fn retire(args: &RetireArgs) -> Result<()> {
    let name = League::open(&args.dir)?.retire(&args.name)?;
    output::line(format_args!("{name} is retired. Its games still count."))
}

fn play(args: &RunArgs) -> Result<()> {
    let mut league = League::open(&args.dir)?;
    let by = args.measure.by;
    let mut meter = progress_meter("");
    let watch = move |event| match event {
        LeagueEvent::Progress(progress) => meter(progress),
        LeagueEvent::Entry(admission) => output::progress_over_bar(admission),
    };
    league.run(args.games, by, args.jobs.get(), &args.loading, watch)?;
    output::report(&league.standings(by)?, args.json)
}

fn show(args: &ShowArgs) -> Result<()> {
    let mut league = League::open(&args.dir)?;
    let by = args.measure.by;
    let standings = match &args.html {
        Some(page) => league.write_page(page, by, &args.replay, args.force, &args.loading)?,
        None => league.standings(by)?,
    };
    output::report(&standings, args.json)
}

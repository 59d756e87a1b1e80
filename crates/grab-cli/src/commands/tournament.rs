//! `grab-cli tournament`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use grab_arena::{Format, Keep, Measure, Progress, Report, Shard, Tournament, TournamentPlan};
use grab_host::args::{GameArgs, RobotArgs};
use grab_host::rejoin_paths;
use indicatif::{
    HumanCount, HumanDuration, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle,
};

use crate::error::CliError;
use crate::output;

/// How often progress is printed where there is no terminal for a bar.
const LINE_EVERY: Duration = Duration::from_secs(30);

/// Play many games between robots on all cores, and rate them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grab-cli tournament --robots turtle,basic --games 1000
  grab-cli tournament --robots turtle,basic,simple --seats 4 --random-options --games 12000 --out run.jsonl
  grab-cli tournament --robots turtle,basic --games 100 --keep lost losses --stop-on-fault
  grab-cli tournament --game dots --robots master,scholar,pupil --gauntlet --openings 4 --games 200")]
pub(crate) struct Args {
    /// The robots: names or libraries' paths, with any parameters as `:name=value`. One named twice takes two seats
    #[arg(long, required = true, value_delimiter = ',', value_name = "A,B,..")]
    robots: Vec<String>,

    /// How many games to play, in all shards together
    #[arg(long, value_name = "N", default_value_t = 1200)]
    games: u64,

    /// Put the first robot in every game, against the others
    #[arg(long)]
    gauntlet: bool,

    /// Play only part I of N, counted from 0; `grab-cli report` merges the parts' logs
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Write the record and the robots' notes and output of all games, or of those that the first robot loses, into DIR
    #[arg(long, num_args = 2, value_names = ["all|lost", "DIR"], action = clap::ArgAction::Set)]
    keep: Vec<PathBuf>,

    /// Replace an earlier run's games in that folder, where they have the numbers of this run's
    #[arg(long, requires = "keep")]
    force: bool,

    /// End with the first game in which a robot has a fault, and fail
    #[arg(long)]
    stop_on_fault: bool,

    #[command(flatten)]
    run: RunArgs,
}

/// What `tournament` and `compare` share.
#[derive(clap::Args)]
pub(crate) struct RunArgs {
    /// Players in each game [default: one for each robot, as far as the game allows]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,

    /// Begin each map with N seeded random moves, so that robots without chance play different games
    #[arg(long, value_name = "N", default_value_t = 0)]
    openings: u32,

    #[command(flatten)]
    measure: MeasureArgs,

    #[command(flatten)]
    jobs: JobsArgs,

    /// Keep a log with a line for each game. If it exists, go on where it stopped
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    pub(crate) json: bool,

    #[command(flatten)]
    setup: GameArgs,

    #[command(flatten)]
    loading: RobotArgs,
}

/// What `report` shares with them.
#[derive(clap::Args)]
pub(crate) struct MeasureArgs {
    /// What ratings and verdicts go by: first places only, or every opponent that a robot finishes ahead of
    #[arg(long, value_name = "wins|rank", default_value_t)]
    pub(crate) by: Measure,
}

/// What every command that plays many games has.
#[derive(clap::Args)]
pub(crate) struct JobsArgs {
    /// Games to play at once; the results do not depend on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl JobsArgs {
    pub(crate) fn get(&self) -> Option<NonZeroUsize> {
        NonZeroUsize::new(self.jobs?.into())
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let mut plan = TournamentPlan::new(args.games);
    plan.shard = args.shard.unwrap_or_default();
    if args.gauntlet {
        plan.format = Format::Gauntlet;
    }
    let keep = match args.keep.as_slice() {
        [games, folder] => Some(Keep {
            games: games.to_string_lossy().parse()?,
            folder: folder.clone(),
            force: args.force,
        }),
        _ => None,
    };
    plan.keep.clone_from(&keep);
    plan.stop_on_fault = args.stop_on_fault;
    let tournament = args.run.prepare(&rejoin_paths(&args.robots), plan)?;
    let report = tournament.play(progress_meter(""))?;
    output::report(&report, args.run.json)?;
    if let Some(keep) = &keep {
        let folder = keep.folder.display();
        output::progress(format_args!("The kept games are in {folder}"));
    }
    if args.stop_on_fault {
        check_no_fault(&report, keep.as_ref())?;
    }
    Ok(())
}

/// Fails with a report's earliest fault, if it has any.
fn check_no_fault(report: &Report, keep: Option<&Keep>) -> Result<(), CliError> {
    let faults = report.robots.iter().flat_map(|robot| {
        let kinds = robot.fault_kinds.iter();
        kinds.map(move |faults| (robot, faults))
    });
    let Some((robot, first)) = faults.min_by_key(|(_, faults)| faults.game) else {
        return Ok(());
    };
    let record = keep.map(|keep| keep.path_of(first.game));
    Err(CliError::StoppedAtFault {
        game: first.game,
        robot: robot.name.clone(),
        cause: first.cause.clone(),
        record: record.filter(|path| path.exists()),
    })
}

impl RunArgs {
    pub(crate) fn prepare(
        &self,
        robots: &[String],
        mut plan: TournamentPlan,
    ) -> Result<Tournament> {
        let (catalog, runner) = self.loading.scan()?;
        let robots = catalog.entrants(self.setup.kind(), robots)?;
        plan.seats = self.seats;
        plan.openings = self.openings;
        plan.by = self.measure.by;
        plan.jobs = self.jobs.get();
        plan.log.clone_from(&self.out);
        let tournament = Tournament::new(&robots, &self.setup, plan, &runner)?;
        if self.setup.seed.is_none() {
            output::progress(format_args!("Playing with --seed {}", tournament.seed()));
        }
        Ok(tournament)
    }
}

/// Shows the games done, their rate and the time left, until it is dropped.
///
/// `qualifier`, such as "at most ", goes before the time left.
pub(crate) fn progress_meter(qualifier: &'static str) -> impl FnMut(Progress) {
    let style =
        ProgressStyle::with_template("{wide_bar} {msg}").expect("the template is well formed");
    let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr_with_hz(8));
    let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
    let mut began = Instant::now();
    let mut printed = Instant::now();
    move |progress| {
        if progress.done == progress.resumed {
            began = Instant::now();
            if progress.resumed > 0 {
                output::progress(format_args!(
                    "The log holds {} of {} games already",
                    progress.resumed, progress.total
                ));
            }
        }
        if !bar.is_hidden() {
            bar.set_length(progress.total);
            bar.set_position(progress.done);
            bar.set_message(status(progress, began.elapsed(), qualifier));
        } else if printed.elapsed() > LINE_EVERY {
            printed = Instant::now();
            output::progress(status(progress, began.elapsed(), qualifier));
        }
    }
}

fn status(progress: Progress, elapsed: Duration, qualifier: &str) -> String {
    let Progress {
        resumed,
        done,
        total,
        moves,
        ..
    } = progress;
    let count = format!("{}/{} games", HumanCount(done), HumanCount(total));
    if done == resumed {
        return count;
    }
    let games = (done - resumed) as f64;
    let seconds = elapsed.as_secs_f64();
    let left = HumanDuration(elapsed.mul_f64((total - done) as f64 / games));
    let moves = HumanCount((moves as f64 / seconds) as u64);
    format!(
        "{count}, {:.1} games/s, {moves} moves/s, {qualifier}{left} left",
        games / seconds
    )
}

//! A tournament from its plan to its report.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use grab_game::text::plain;
use grab_game::{Invalid, Options, Seed};
use grab_host::args::GameArgs;
use grab_host::{Entrant, Origin, Runner};
use grab_match::Seat;
use grab_play::{GameKind, Playable, with_game};

use crate::game_set::GameSet;
use crate::keep::KeepError;
use crate::log::{LogError, Reader, Skipped, Writer};
use crate::plan::{Format, TournamentPlan};
use crate::report::Tally;
use crate::result::GameResult;
use crate::run::{RunContext, RunError, check_starts, job_count, play_games};
use crate::settings::{
    MAX_ROBOTS, OptionValues, Robot, Settings, SettingsError, values_of, version_for,
};
use crate::text::line;
use crate::{Measure, Report};

/// Why a tournament cannot be set up or played.
#[derive(Debug, thiserror::Error)]
pub enum TournamentError {
    /// A robot is for another game.
    #[error("{} does not play {}", line(.robot), .game.title())]
    WrongGame {
        /// The robot's name.
        robot: String,
        /// The tournament's game.
        game: GameKind,
    },
    /// There are fewer than two robots to compare.
    #[error("a comparison needs two robots")]
    NothingToCompare,
    /// A comparison was asked of a plan in another format, or of a shard.
    #[error("a comparison needs a plan of that format, in one piece")]
    NotComparison,
    /// A shard has neither a seed nor a log to take one from.
    #[error("the shards of a tournament must share a seed; give each the same --seed")]
    ShardWithoutSeed,
    /// The opening is as long as a whole game.
    #[error(
        "--openings {openings} leaves nothing to play, since the first game is over after {moves} moves; ask for far fewer"
    )]
    OpeningEndsGame {
        /// The opening moves that were asked for.
        openings: u32,
        /// The moves that the first game lasts.
        moves: usize,
    },
    /// The plan breaks a limit.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// No game can be set up with these options.
    #[error("{}", line(.0))]
    SetUp(Invalid),
    /// The options or a robot's files cannot be read.
    #[error(transparent)]
    Input(#[from] grab_host::Error),
    /// The log cannot be resumed or written.
    #[error(transparent)]
    Log(#[from] LogError),
    /// The games cannot be kept.
    #[error(transparent)]
    Keep(#[from] KeepError),
    /// Playing has failed.
    #[error(transparent)]
    Run(#[from] RunError),
}

impl From<Invalid> for TournamentError {
    fn from(invalid: Invalid) -> Self {
        Self::SetUp(invalid)
    }
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The games that the log held already.
    pub resumed: u64,
    /// The games that are done, those included.
    pub done: u64,
    /// The games in this shard.
    pub total: u64,
    /// The moves played in this run.
    pub moves: u64,
}

impl Progress {
    /// At the start of a run whose log holds `resumed` games.
    pub(crate) fn resuming(resumed: u64, total: u64) -> Self {
        Self {
            resumed,
            done: resumed,
            total,
            moves: 0,
        }
    }

    /// Counts games that have just been played.
    pub(crate) fn add(&mut self, games: &[GameResult]) {
        self.done += games.len() as u64;
        self.moves += games.iter().map(|game| u64::from(game.moves)).sum::<u64>();
    }
}

/// A tournament that is ready to be played. See the [crate's example](crate).
#[derive(Debug)]
pub struct Tournament {
    pub(crate) settings: Settings,
    /// One for each of the settings' robots.
    pub(crate) robots: Vec<Entrant>,
    pub(crate) runner: Runner,
    pub(crate) plan: TournamentPlan,
}

impl Tournament {
    /// Enters robots. One that is given several times takes that many seats and has one row in the report. Without a
    /// seed, the log's is taken if there is one, so that the same command goes on where it stopped.
    ///
    /// # Errors
    /// If the plan or the options do not suit the game, or the log's file is something else.
    pub fn new(
        entrants: &[Entrant],
        setup: &GameArgs,
        plan: TournamentPlan,
        runner: &Runner,
    ) -> Result<Self, TournamentError> {
        with_game!(setup.kind(), G => Self::of_game::<G>(entrants, setup, plan, runner))
    }

    fn of_game<G: Playable>(
        entrants: &[Entrant],
        setup: &GameArgs,
        plan: TournamentPlan,
        runner: &Runner,
    ) -> Result<Self, TournamentError> {
        let is_comparison = plan.format == Format::Comparison;
        if let Some(stranger) = entrants
            .iter()
            .map(Entrant::robot)
            .find(|robot| robot.game != G::KIND)
        {
            return Err(TournamentError::WrongGame {
                robot: stranger.name.clone(),
                game: G::KIND,
            });
        }
        if is_comparison && entrants.len() < 2 {
            return Err(TournamentError::NothingToCompare);
        }
        let challengers = match plan.format {
            Format::Gauntlet => 1,
            Format::Comparison if entrants.len() > 2 => 2,
            Format::Comparison | Format::AllAgainstAll => 0,
        };
        // Two challengers take turns in one seat.
        let at_once = if challengers == 2 {
            entrants.len() - 1
        } else {
            entrants.len()
        };
        let seats = plan
            .seats
            .unwrap_or(at_once.clamp(*G::SEATS.start(), *G::SEATS.end()));
        let seed = seed_for::<G>(setup, &plan)?;
        let options = fixed_options::<G>(setup, seats, seed)?;
        let (robots, entries) = distinct(entrants, if is_comparison { 2 } else { 0 });
        let settings = Settings {
            grab_log: version_for(plan.openings),
            game: G::KIND,
            generator: G::GENERATOR,
            seed,
            games: plan.games,
            shard: plan.shard,
            seats,
            robots: describe(&robots, runner)?,
            entries,
            challengers,
            sequential: is_comparison,
            random_options: setup.random_options,
            options,
            move_time_ms: runner
                .limits
                .move_time
                .map_or(0, |limit| limit.as_millis() as u64),
            openings: plan.openings,
            tuning: None,
            lineups: Vec::new(),
        };
        let settings = settings.checked()?;
        let edition = settings.options_for::<G>(0)?.edition();
        for entrant in entrants {
            entrant.check_edition(edition)?;
        }
        check_openings::<G>(&settings)?;
        Ok(Self {
            settings,
            robots,
            runner: runner.clone(),
            plan,
        })
    }

    /// The seed, which plays the same tournament again.
    pub fn seed(&self) -> Seed {
        self.settings.seed
    }

    pub(crate) fn measure(&self) -> Measure {
        self.plan.by
    }

    /// Plays the games that the log does not hold yet, and reports on them all.
    ///
    /// # Errors
    /// If a robot cannot start, or the log is of another tournament or cannot be written.
    pub fn play(&self, watch: impl FnMut(Progress)) -> Result<Report, TournamentError> {
        let mut tally = Tally::new(&self.settings);
        let skipped = self.run(watch, |game| {
            tally.add(&game, 0);
            if self.plan.stop_on_fault && !game.faults.is_empty() {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        })?;
        Ok(self.report(tally, &skipped))
    }

    pub(crate) fn report(&self, tally: Tally, skipped: &Skipped) -> Report {
        let mut report = tally.report(&self.settings, self.plan.by, self.plan.log.as_slice());
        if let Some(note) = skipped.note() {
            report.notes.push(plain(&note, 600));
        }
        let shard = self.settings.shard;
        if !shard.is_whole() {
            report.notes.push(format!(
                "This is only shard {shard}; `grab-cli report` merges the logs of all."
            ));
        }
        report
    }

    /// Hands over each game once, from the log or newly played, in any order, until told to stop.
    pub(crate) fn run(
        &self,
        mut watch: impl FnMut(Progress),
        mut receive: impl FnMut(GameResult) -> ControlFlow<()>,
    ) -> Result<Skipped, TournamentError> {
        let Self {
            settings,
            robots,
            runner,
            plan,
        } = self;
        let mut context = RunContext::new(settings, robots, runner)?;
        if let Some(keep) = &plan.keep {
            // A run that was killed may have kept a game that its log does not hold yet.
            let resumes = plan.log.as_ref().is_some_and(|log| log.is_file());
            keep.prepare(|number| !resumes && settings.includes(number))?;
            context.keep_games(keep, plan.stop_on_fault);
        }
        with_game!(settings.game, G => check_starts::<G>(&context))?;

        let mut done = GameSet::default();
        let mut is_wanted = true;
        let found = |game: GameResult| {
            if done.insert(game.number) && receive(game).is_break() {
                is_wanted = false;
            }
        };
        let (mut log, skipped) = match &plan.log {
            Some(path) => {
                let (log, skipped) = Writer::open(path, settings, found)?;
                (Some(log), skipped)
            }
            None => (None, Skipped::default()),
        };
        let left = || settings.numbers().filter(|&number| !done.contains(number));
        let total = settings.numbers().count() as u64;
        let count = left().count() as u64;
        let mut progress = Progress::resuming(total - count, total);
        watch(progress);

        let played = |games: Vec<GameResult>| -> Result<_, TournamentError> {
            if let Some(log) = &mut log {
                log.append(&games)?;
            }
            progress.add(&games);
            watch(progress);
            Ok(games.into_iter().try_for_each(&mut receive))
        };
        if is_wanted {
            let jobs = job_count(plan.jobs);
            with_game!(settings.game, G => play_games::<G, _>(&context, left(), count, jobs, played))?;
        }
        if let Some(log) = &mut log {
            log.sync()?;
        }
        Ok(skipped)
    }
}

/// The options that are the same on every map.
pub(crate) fn fixed_options<G: Playable>(
    setup: &GameArgs,
    seats: usize,
    seed: Seed,
) -> grab_host::Result<OptionValues> {
    if !setup.random_options {
        return Ok(values_of(&setup.options::<G>(seats, seed)?));
    }
    let mut pinned = G::Options::default();
    setup.flags.apply::<G>(&mut pinned)?;
    let mut values = values_of(&pinned);
    values.retain(|name, _| setup.flags.0.iter().any(|(flag, _)| flag == name));
    Ok(values)
}

/// Refuses an opening that is as long as a whole game, and so leaves the robots nothing to decide.
pub(crate) fn check_openings<G: Playable>(settings: &Settings) -> Result<(), TournamentError> {
    if settings.openings == 0 {
        return Ok(());
    }
    let seats = vec![Seat::robot(""); settings.seats];
    let game = settings.start_game::<G>(0, settings.options_for::<G>(0)?, seats)?;
    if game.moves() < settings.openings as usize {
        return Err(TournamentError::OpeningEndsGame {
            openings: settings.openings,
            moves: game.moves() + 1,
        });
    }
    Ok(())
}

fn seed_for<G: Playable>(setup: &GameArgs, plan: &TournamentPlan) -> Result<Seed, TournamentError> {
    if let Some(seed) = setup.seed {
        return Ok(seed);
    }
    if let Some(path) = &plan.log
        && path.is_file()
        && let Some(log) = Reader::open(path)?
    {
        return Ok(log.settings.seed);
    }
    if !plan.shard.is_whole() {
        return Err(TournamentError::ShardWithoutSeed);
    }
    Ok(setup.seed::<G>()?)
}

/// Each robot once, and each entrant's index among those. The first `unique` count as different from all others.
fn distinct(entrants: &[Entrant], unique: usize) -> (Vec<Entrant>, Vec<u8>) {
    let mut robots = Vec::<Entrant>::new();
    let mut entries = Vec::new();
    // One too many is enough to be refused.
    for entrant in entrants.iter().take(MAX_ROBOTS + 1) {
        let is_same = |robot: &Entrant| {
            robot.seat() == entrant.seat() && robot.parameters() == entrant.parameters()
        };
        let known = (unique..robots.len()).find(|&index| is_same(&robots[index]));
        entries.push(known.unwrap_or(robots.len()) as u8);
        if known.is_none() {
            robots.push(entrant.clone());
        }
    }
    (robots, entries)
}

fn describe(robots: &[Entrant], runner: &Runner) -> Result<Vec<Robot>, TournamentError> {
    let labels = Vec::from_iter(robots.iter().map(|robot| robot.seat().label()));
    // All built-in robots have the same build, which is slow to work out.
    let mut builds = BTreeMap::new();
    let mut described = Vec::new();
    for (index, (entrant, label)) in robots.iter().zip(&labels).enumerate() {
        let robot = entrant.robot();
        if !builds.contains_key(&robot.path) {
            builds.insert(&robot.path, robot.build(runner)?);
        }
        let has_namesake = labels.iter().filter(|&other| other == label).count() > 1;
        let role = match index {
            0 if has_namesake => " (new)",
            1 if has_namesake => " (old)",
            _ => "",
        };
        let is_outside_folders = matches!(robot.origin, Origin::Path | Origin::Given);
        let path = if is_outside_folders {
            robot.path.as_ref()
        } else {
            None
        };
        let newest = robot
            .build_files()?
            .iter()
            .max_by_key(|file| file.modified());
        described.push(Robot {
            label: format!("{label}{role}"),
            name: robot.name.clone(),
            parameters: entrant.parameters().clone(),
            build: builds[&robot.path].clone(),
            newest_file: newest.map(|file| file.path.display().to_string()),
            path: path.map(|path| path.display().to_string()),
        });
    }
    Ok(described)
}

//! A tournament from its plan to its report.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;

use grab_game::Seed;
use grab_host::args::GameArgs;
use grab_host::{Entrant, Error, Origin, Result, Runner};
use grab_match::Seat;
use grab_play::{Playable, with_game};

use crate::game_set::GameSet;
use crate::log::{Reader, Skipped, Writer, version_for};
use crate::report::Tally;
use crate::result::GameResult;
use crate::run::{Arena, check_starts};
use crate::settings::{MAX_ROBOTS, Robot, Settings, values_of};
use crate::{Measure, Report, Shard};

/// Who meets whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// All meet equally often.
    #[default]
    AllAgainstAll,
    /// The first robot is in every game, and the others share the remaining seats.
    Gauntlet,
    /// The first two robots meet, or if there are more, each faces those on the same maps.
    Comparison,
}

/// How much of what is played, and where it is kept.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// The number of games in all shards together; for a comparison, the most.
    pub games: u64,
    /// The seats in each game. By default there are as many as robots, or the nearest number that the game allows.
    pub seats: Option<usize>,
    /// Who meets whom.
    pub format: Format,
    /// How many seeded moves begin each game. They are the same in all games of a map.
    pub openings: u32,
    /// What ratings and verdicts go by. The games do not depend on it.
    pub by: Measure,
    /// The part to play.
    pub shard: Shard,
    /// How many games are played at once. By default, one for each core.
    pub jobs: Option<NonZeroUsize>,
    /// The log to write, or to go on with.
    pub log: Option<PathBuf>,
}

impl Plan {
    /// This many games of all against all, on every core and without a log.
    pub fn new(games: u64) -> Self {
        Self {
            games,
            seats: None,
            format: Format::default(),
            openings: 0,
            by: Measure::default(),
            shard: Shard::default(),
            jobs: None,
            log: None,
        }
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

/// A tournament that is ready to be played. See the [crate's example](crate).
#[derive(Debug)]
pub struct Tournament {
    pub(crate) settings: Settings,
    /// One for each of the settings' robots.
    robots: Vec<Entrant>,
    runner: Runner,
    plan: Plan,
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
        plan: Plan,
        runner: &Runner,
    ) -> Result<Self> {
        with_game!(setup.kind(), G => Self::of_game::<G>(entrants, setup, plan, runner))
    }

    fn of_game<G: Playable>(
        entrants: &[Entrant],
        setup: &GameArgs,
        plan: Plan,
        runner: &Runner,
    ) -> Result<Self> {
        let is_comparison = plan.format == Format::Comparison;
        if let Some(stranger) = entrants
            .iter()
            .map(Entrant::robot)
            .find(|robot| robot.game != G::KIND)
        {
            return Err(Error::new(format!(
                "{} does not play {}",
                stranger.name,
                G::TITLE
            )));
        }
        if is_comparison && entrants.len() < 2 {
            return Err(Error::new("a comparison needs two robots"));
        }
        let challengers = match plan.format {
            Format::Gauntlet => 1,
            Format::Comparison if entrants.len() > 2 => 2,
            Format::Comparison | Format::AllAgainstAll => 0,
        };
        let at_once = entrants.len() - usize::from(challengers == 2);
        let seats = plan
            .seats
            .unwrap_or(at_once.clamp(*G::SEATS.start(), *G::SEATS.end()));
        let seed = seed_for::<G>(setup, &plan)?;
        let options = if setup.random_options {
            let mut pinned = G::Options::default();
            setup.flags.apply::<G>(&mut pinned)?;
            let is_pinned = |name: &String| setup.flags.0.iter().any(|(flag, _)| flag == name);
            values_of(&pinned)
                .into_iter()
                .filter(|(name, _)| is_pinned(name))
                .collect()
        } else {
            values_of(&setup.options::<G>(seats, seed)?)
        };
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
        };
        let settings = settings.checked()?;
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
    pub fn play(&self, watch: impl FnMut(Progress)) -> Result<Report> {
        let mut tally = Tally::new(&self.settings);
        let skipped = self.run(watch, |game| {
            tally.add(&game, 0);
            ControlFlow::Continue(())
        })?;
        Ok(self.report(tally, &skipped))
    }

    pub(crate) fn report(&self, tally: Tally, skipped: &Skipped) -> Report {
        let mut report = tally.report(&self.settings, self.plan.by, self.plan.log.as_slice());
        report.notes.extend(
            skipped
                .note()
                .map(|note| grab_game::text::plain(&note, 600)),
        );
        let shard = self.settings.shard;
        let part = format!("This is only shard {shard}; `grab-cli report` merges the logs of all.");
        report.notes.extend((!shard.is_whole()).then_some(part));
        report
    }

    /// Hands over each game once, from the log or newly played, in any order, until told to stop.
    pub(crate) fn run(
        &self,
        mut watch: impl FnMut(Progress),
        mut receive: impl FnMut(GameResult) -> ControlFlow<()>,
    ) -> Result<Skipped> {
        let Self {
            settings,
            robots,
            runner,
            plan,
        } = self;
        let arena = Arena::new(settings, robots, runner)?;
        with_game!(settings.game, G => check_starts::<G>(&arena))?;

        let mut done = GameSet::default();
        let mut is_wanted = true;
        let found = |game: GameResult| {
            is_wanted &= !done.insert(game.number) || receive(game).is_continue()
        };
        let (mut log, skipped) = plan
            .log
            .as_ref()
            .map(|path| Writer::open(path, settings, found))
            .transpose()?
            .unzip();
        let left = || settings.numbers().filter(|&number| !done.contains(number));
        let total = settings.numbers().count() as u64;
        let count = left().count() as u64;
        let mut progress = Progress {
            resumed: total - count,
            done: total - count,
            total,
            moves: 0,
        };
        watch(progress);

        let played = |games: Vec<GameResult>| {
            log.as_mut().map_or(Ok(()), |log| log.append(&games))?;
            progress.done += games.len() as u64;
            progress.moves += games.iter().map(|game| u64::from(game.moves)).sum::<u64>();
            watch(progress);
            Ok(games.into_iter().try_for_each(&mut receive))
        };
        if is_wanted {
            let jobs = plan
                .jobs
                .or(std::thread::available_parallelism().ok())
                .map_or(1, NonZeroUsize::get);
            with_game!(settings.game, G => arena.play::<G>(left(), count, jobs, played))?;
        }
        log.as_mut().map_or(Ok(()), Writer::sync)?;
        Ok(skipped.unwrap_or_default())
    }
}

/// Refuses an opening that is as long as a whole game, and so leaves the robots nothing to decide.
fn check_openings<G: Playable>(settings: &Settings) -> Result<()> {
    if settings.openings == 0 {
        return Ok(());
    }
    let seats = vec![Seat::robot(""); settings.seats];
    let game = settings.start_game::<G>(0, settings.options_for::<G>(0)?, seats)?;
    if game.moves() < settings.openings as usize {
        return Err(Error::new(format!(
            "--openings {} leaves nothing to play, since the first game is over after {} moves; ask for far fewer",
            settings.openings,
            game.moves() + 1
        )));
    }
    Ok(())
}

fn seed_for<G: Playable>(setup: &GameArgs, plan: &Plan) -> Result<Seed> {
    if let Some(seed) = setup.seed {
        return Ok(seed);
    }
    match plan
        .log
        .as_deref()
        .filter(|path| path.is_file())
        .map(Reader::open)
        .transpose()?
        .flatten()
    {
        Some(log) => Ok(log.settings.seed),
        None if plan.shard.is_whole() => setup.seed::<G>(),
        None => Err(Error::new(
            "the shards of a tournament must share a seed; give each the same --seed",
        )),
    }
}

/// Each robot once, and each entrant's index among those. The first `apart` count as different from all others.
fn distinct(entrants: &[Entrant], apart: usize) -> (Vec<Entrant>, Vec<u8>) {
    let mut robots = Vec::<Entrant>::new();
    let mut entries = Vec::new();
    // One too many is enough to be refused.
    for entrant in entrants.iter().take(MAX_ROBOTS + 1) {
        let known = (apart..robots.len()).find(|&index| robots[index].seat() == entrant.seat());
        entries.push(known.unwrap_or(robots.len()) as u8);
        robots.extend(known.is_none().then(|| entrant.clone()));
    }
    (robots, entries)
}

fn describe(robots: &[Entrant], runner: &Runner) -> Result<Vec<Robot>> {
    let labels = Vec::from_iter(robots.iter().map(|robot| robot.seat().label()));
    // All built-in robots have the same build, which is dear to work out.
    let mut builds = BTreeMap::new();
    let mut described = Vec::new();
    for (index, (entrant, label)) in robots.iter().zip(&labels).enumerate() {
        let robot = entrant.robot();
        if !builds.contains_key(&robot.path) {
            builds.insert(&robot.path, robot.build(runner)?);
        }
        let has_namesake = labels.iter().filter(|&other| other == label).count() > 1;
        let role = [" (new)", " (old)"]
            .get(index)
            .filter(|_| has_namesake)
            .unwrap_or(&"");
        let path = robot
            .path
            .as_ref()
            .filter(|_| matches!(robot.origin, Origin::Path | Origin::Given));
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

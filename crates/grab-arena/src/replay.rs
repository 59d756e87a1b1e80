//! Turns a line of a log back into a whole game, by playing it again.

use std::sync::Arc;
use std::time::Duration;

use futures_lite::future::block_on;
use grab_game::{Invalid, Options};
use grab_host::files::Output;
use grab_host::{Catalog, Entrant, ProcessRobot, RobotInfo, Runner, Trouble, TroubleSlot};
use grab_match::{FaultKind, Match, Summary, play_out};
use grab_play::progression::Progression;
use grab_play::timeline::{BadRecord, Timeline};
use grab_play::{GameKind, Playable, players, with_game};

use crate::hash::hash_of;
use crate::report::ChartedGame;
use crate::result::{GameResult, SeatFaults};
use crate::run;
use crate::settings::{Robot, Settings};
use crate::text::line;

/// Why a logged game cannot be played again.
#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    /// One of its robots is missing.
    #[error("{} is not installed; give --robot its file{}", line(.robot), which_was(.path.as_deref()))]
    NotInstalled {
        /// The robot's label.
        robot: String,
        /// Its file when the game was played, if the log names one.
        path: Option<String>,
    },
    /// Its map came from this other version of the generator.
    #[error("this Grab does not have the log's map generator, version {0}")]
    OtherGenerator(u32),
    /// The game cannot be set up with the logged options.
    #[error("{}", line(.0))]
    SetUp(Invalid),
    /// This machine cannot run a robot.
    #[error("{}", line(.0))]
    Machine(Trouble),
    /// It went otherwise this time, for this reason.
    #[error("{0}")]
    Differs(String),
    /// Its record breaks the rules.
    #[error(transparent)]
    Record(#[from] BadRecord),
    /// A robot cannot be loaded, or the game cannot be written.
    #[error(transparent)]
    File(#[from] grab_host::Error),
}

fn which_was(path: Option<&str>) -> String {
    match path {
        Some(path) => format!(", which was {}", line(path)),
        None => String::new(),
    }
}

impl From<Invalid> for ReplayError {
    fn from(invalid: Invalid) -> Self {
        Self::SetUp(invalid)
    }
}

/// Where the robots of a logged game are looked for: the logged build, under any name, if it is there, and else one
/// of the same name.
#[derive(Clone, Copy)]
pub struct RobotSources<'a> {
    /// The installed robots.
    pub catalog: &'a Catalog,
    /// Further ones, which come first.
    pub others: &'a [Arc<RobotInfo>],
    /// What starts them.
    pub runner: &'a Runner,
}

/// What a game is played again for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// Only its moves are wanted, so the robots are not told of its end, and learn nothing from it.
    Moves,
    Record,
    RecordWithNotes,
}

/// What playing a game again gave.
struct Replayed<G: Playable> {
    game: Match<G>,
    notes: String,
    difference: Option<String>,
}

/// A game that [`Logs::game`](crate::Logs::game) found.
#[derive(Clone, Debug)]
pub struct LoggedGame {
    settings: Settings,
    logged: GameResult,
}

/// A logged game, played again.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rerun {
    /// How it ended.
    pub summary: Summary,
    /// Why it is not the game that was logged, unless it is.
    pub difference: Option<String>,
}

impl LoggedGame {
    /// Which game it is one of.
    pub fn game(&self) -> GameKind {
        self.settings.game
    }

    pub(crate) fn new(settings: Settings, logged: GameResult) -> Self {
        Self { settings, logged }
    }

    /// The processor time that its robots took.
    pub(crate) fn thinking_time(&self) -> Duration {
        let times = self.logged.nanoseconds.iter();
        times.map(|&time| Duration::from_nanos(time)).sum()
    }

    pub(crate) fn moves(&self) -> u32 {
        self.logged.moves
    }

    pub(crate) fn had_timeout(&self) -> bool {
        has_timeout(&self.logged)
    }

    /// Plays it again, with a process for each robot. The game is written to `save`, and what the robots showed to
    /// `notes`, where those are given.
    ///
    /// # Errors
    /// If a robot is not there, or the game cannot be set up or written.
    pub fn rerun(
        &self,
        robots: &RobotSources<'_>,
        save: Option<&Output>,
        notes: Option<&Output>,
    ) -> Result<Rerun, ReplayError> {
        let purpose = match notes {
            Some(_) => Purpose::RecordWithNotes,
            None => Purpose::Record,
        };
        with_game!(self.settings.game, G => {
            let replayed = self.play::<G>(robots, purpose)?;
            if let Some(save) = save {
                save.write_game(replayed.game.record())?;
            }
            if let Some(notes) = notes {
                notes.write(replayed.notes.as_bytes())?;
            }
            Ok(Rerun {
                summary: replayed.game.summary(),
                difference: replayed.difference,
            })
        })
    }

    /// Plays it again to see how the scores went. A game that goes otherwise this time is an error.
    pub(crate) fn chart(&self, robots: &RobotSources<'_>) -> Result<ChartedGame, ReplayError> {
        with_game!(self.settings.game, G => self.chart_of_game::<G>(robots))
    }

    fn chart_of_game<G: Playable>(
        &self,
        robots: &RobotSources<'_>,
    ) -> Result<ChartedGame, ReplayError> {
        let replayed = self.play::<G>(robots, Purpose::Moves)?;
        if let Some(difference) = replayed.difference {
            return Err(ReplayError::Differs(difference));
        }
        let timeline = block_on(Timeline::new(replayed.game.record().clone()))?;
        let label = |&robot: &u8| self.settings.robots[usize::from(robot)].label.clone();
        Ok(ChartedGame {
            title: G::SCORE_TITLE,
            names: self.logged.robots.iter().map(label).collect(),
            colours: players::colours::<G>(replayed.game.seats()),
            progression: Progression::of(&timeline),
        })
    }

    /// A robot for each seat, and the labels of those that are not the logged build.
    fn find_all(
        &self,
        robots: &RobotSources<'_>,
    ) -> Result<(Vec<Entrant>, Vec<&str>), ReplayError> {
        let RobotSources {
            catalog,
            others,
            runner,
        } = *robots;
        catalog.check_complete()?;
        let known = Vec::from_iter(
            others
                .iter()
                .chain(catalog.robots())
                .chain(catalog.shadowed()),
        );
        let mut entrants = Vec::new();
        let mut rebuilt = Vec::new();
        for robot in self
            .logged
            .robots
            .iter()
            .map(|&index| &self.settings.robots[usize::from(index)])
        {
            let (entrant, is_same_build) = self.find(robot, &known, runner)?;
            entrants.push(entrant);
            if !is_same_build && !rebuilt.contains(&robot.label.as_str()) {
                rebuilt.push(&robot.label);
            }
        }
        Ok((entrants, rebuilt))
    }

    /// Plays its moves again with the robot for each seat given, writes its record, and says whether that is the logged
    /// game.
    pub(crate) fn save_as_played_by(
        &self,
        entrants: Vec<Entrant>,
        runner: &Runner,
        save: &Output,
    ) -> Result<bool, ReplayError> {
        with_game!(self.settings.game, G => {
            let replayed = self.play_with::<G>(entrants, &[], runner, Purpose::Moves)?;
            save.write_game(replayed.game.record())?;
            Ok(replayed.difference.is_none())
        })
    }

    /// The robot, and whether it is the logged build.
    fn find(
        &self,
        robot: &Robot,
        known: &[&Arc<RobotInfo>],
        runner: &Runner,
    ) -> Result<(Entrant, bool), ReplayError> {
        let of_game = known
            .iter()
            .copied()
            .filter(|known| known.game == self.settings.game);
        let namesakes = of_game.clone().filter(|known| known.name == robot.name);
        // Robots that share a file share its hash too, so only their names tell them apart.
        let has_own_file = |candidate: &&Arc<RobotInfo>| {
            let mut in_file = of_game.clone().filter(|other| other.path == candidate.path);
            in_file.all(|other| other.name == candidate.name)
        };
        let same = namesakes
            .clone()
            .chain(of_game.clone().filter(has_own_file))
            .find(|known| known.build(runner).is_ok_and(|build| build == robot.build));
        let found = same
            .or(namesakes.clone().next())
            .ok_or_else(|| ReplayError::NotInstalled {
                robot: robot.label.clone(),
                path: robot.path.clone(),
            })?;
        let parameters = robot
            .parameters
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()));
        Ok((Entrant::new(Arc::clone(found), parameters)?, same.is_some()))
    }

    fn play<G: Playable>(
        &self,
        robots: &RobotSources<'_>,
        purpose: Purpose,
    ) -> Result<Replayed<G>, ReplayError> {
        let (entrants, rebuilt) = self.find_all(robots)?;
        self.play_with(entrants, &rebuilt, robots.runner, purpose)
    }

    /// `rebuilt` has the labels of the robots that are not the logged build.
    fn play_with<G: Playable>(
        &self,
        entrants: Vec<Entrant>,
        rebuilt: &[&str],
        runner: &Runner,
        purpose: Purpose,
    ) -> Result<Replayed<G>, ReplayError> {
        let Self { settings, logged } = self;
        if settings.generator != G::GENERATOR {
            return Err(ReplayError::OtherGenerator(settings.generator));
        }
        let mut options = G::Options::default();
        options.apply(&Vec::from_iter(
            settings.options.iter().chain(&logged.options),
        ))?;
        let seats = entrants.iter().map(Entrant::seat).collect();
        let mut game = settings.start_game::<G>(settings.map_of(logged.number), options, seats)?;

        let mut runner = runner.clone();
        runner.limits.move_time = runner.limits.move_time.and(settings.move_time());
        let trouble = TroubleSlot::default();
        let mut processes = Vec::new();
        for entrant in entrants {
            let mut process = ProcessRobot::new(entrant, &runner);
            process.trouble = trouble.clone();
            process.watched = purpose == Purpose::RecordWithNotes;
            processes.push(process);
        }
        let mut seated = run::seat(&game, processes, settings.move_time());
        let mut result = GameResult::default();
        let notes = run::play_moves(
            &mut game,
            &mut seated,
            ProcessRobot::take_thoughts,
            |incident| {
                result.add_fault(incident);
            },
        );
        if purpose != Purpose::Moves {
            play_out(&mut game, &mut seated, |incident| {
                result.add_fault(&incident)
            });
        }
        trouble.check().map_err(ReplayError::Machine)?;

        result.hash = hash_of(game.record());
        let difference = (result.hash != logged.hash).then(|| self.explain(&result, rebuilt));
        Ok(Replayed {
            game,
            notes,
            difference,
        })
    }

    /// Whether the logged game had such faults too.
    fn had(&self, faults: &SeatFaults) -> bool {
        let mut logged = self.logged.faults.iter();
        logged.any(|known| known.seat == faults.seat && known.kind == faults.kind)
    }

    fn explain(&self, rerun: &GameResult, rebuilt: &[&str]) -> String {
        let timed_out = has_timeout(&self.logged) || has_timeout(rerun);
        let cause = if !rebuilt.is_empty() {
            format!(
                "it was played by another build of {}; give --robot the old file, or replay it with the Grab that played it",
                rebuilt.join(" and ")
            )
        } else if timed_out {
            "a robot ran out of time, which does not happen at the same move each time".to_owned()
        } else if let Some(new) = rerun.faults.iter().find(|faults| !self.had(faults)) {
            let robot = self.logged.robots[usize::from(new.seat)];
            let label = &self.settings.robots[usize::from(robot)].label;
            format!("this time {} {}", line(label), new.cause)
        } else {
            "a robot uses a clock, chance that is not from its seed, or something kept from an earlier game".to_owned()
        };
        let number = self.logged.number;
        let then = grab_game::text::plain(&self.logged.hash, 16);
        let now = &rerun.hash;
        format!(
            "this rerun differs from game {number} of the log (hash {now}, not {then}): {cause}"
        )
    }
}

fn has_timeout(game: &GameResult) -> bool {
    let mut kinds = game.faults.iter().map(|faults| faults.kind);
    kinds.any(|kind| kind == FaultKind::Timeout)
}

//! Turns a line of a log back into a whole game, by playing it again.

use std::sync::Arc;

use grab_game::{Invalid, Options};
use grab_host::files::Output;
use grab_host::{Catalog, Entrant, RobotInfo, Runner, Trouble};
use grab_match::Summary;
use grab_play::{GameKind, Playable, with_game};

use crate::result::GameResult;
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

    /// Plays it again, with a process for each robot. Robots are looked for among `others` and in the catalogue: the
    /// logged build, under any name, if it is there, and else one of the same name.
    /// The game is written to `save`, if there is one.
    ///
    /// # Errors
    /// If a robot is not there, or the game cannot be set up or written.
    pub fn rerun(
        &self,
        catalog: &Catalog,
        others: &[Arc<RobotInfo>],
        runner: &Runner,
        save: Option<&Output>,
    ) -> Result<Rerun, ReplayError> {
        catalog.check_complete()?;
        let mut runner = runner.clone();
        runner.limits.move_time = runner.limits.move_time.and(self.settings.move_time());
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
            let (entrant, is_same_build) = self.find(robot, &known, &runner)?;
            entrants.push(entrant);
            if !is_same_build && !rebuilt.contains(&robot.label.as_str()) {
                rebuilt.push(&robot.label);
            }
        }
        with_game!(self.settings.game, G => self.play::<G>(entrants, &rebuilt, &runner, save))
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
        entrants: Vec<Entrant>,
        rebuilt: &[&str],
        runner: &Runner,
        save: Option<&Output>,
    ) -> Result<Rerun, ReplayError> {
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
        let mut result = GameResult::default();
        run::play_apart(
            &mut game,
            entrants,
            runner,
            settings.move_time(),
            &mut result,
        )
        .map_err(ReplayError::Machine)?;
        let difference = (result.hash != logged.hash).then(|| self.explain(&result, rebuilt));
        if let Some(save) = save {
            save.write_game(game.record())?;
        }
        Ok(Rerun {
            summary: game.summary(),
            difference,
        })
    }

    fn explain(&self, rerun: &GameResult, rebuilt: &[&str]) -> String {
        let timed_out = self
            .logged
            .faults
            .iter()
            .chain(&rerun.faults)
            .any(|it| it.kind == grab_match::FaultKind::Timeout);
        let cause = if !rebuilt.is_empty() {
            format!(
                "{} is not the build that played it; give --robot the old file",
                rebuilt.join(" and ")
            )
        } else if timed_out {
            "a robot ran out of time, which does not happen at the same move each time".to_owned()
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

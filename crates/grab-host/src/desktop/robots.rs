//! The robots that the client can seat.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use grab_game::{Control, Options, PlayerId, Seed};
use grab_match::Seat;
use grab_play::platform::{AllRobots, PlatformError, Rights, Robot, RobotListing, Robots};
use grab_play::{GameKind, Playable};

use crate::{Catalog, Credits, Entrant, Origin, Result, RobotInfo, Runner};

/// The most robots that a message names.
const MOST_NAMED: usize = 8;

/// The catalogue, and the robots that the command line gave by their paths.
#[derive(Clone)]
pub struct InstalledRobots {
    /// What the robots' folders hold now.
    pub catalog: Catalog,
    /// How robots are run.
    pub runner: Runner,
    given: Vec<GivenRobot>,
}

/// A robot that its seat's name does not find in the catalogue.
#[derive(Clone)]
struct GivenRobot {
    entrant: Entrant,
    /// What was typed for it, by which a new build at that path is found.
    typed: String,
}

/// What is new in the robots' folders.
#[derive(Debug)]
pub enum RobotNews {
    /// These robots are new or rebuilt.
    Loaded(Vec<String>),
    /// This file gives no robot.
    Refused(PathBuf),
}

impl fmt::Display for RobotNews {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Loaded(names) => write!(
                f,
                "Loaded {}. New Game and Restart use the new build.",
                names.join(", ")
            ),
            Self::Refused(path) => {
                let name = path.file_name().unwrap_or_default();
                write!(f, "{} was refused. Options says why.", name.display())
            }
        }
    }
}

impl InstalledRobots {
    /// The robots of a catalogue.
    pub fn new(catalog: Catalog, runner: Runner) -> Self {
        Self {
            catalog,
            runner,
            given: Vec::new(),
        }
    }

    /// Takes a newer catalogue, and returns what is worth telling about it.
    pub fn renew(&mut self, catalog: Catalog) -> Option<RobotNews> {
        let before = std::mem::replace(&mut self.catalog, catalog);
        let loaded: Vec<_> = self
            .catalog
            .robots()
            .iter()
            .filter(|robot| !before.robots().contains(robot))
            .map(|robot| robot.name.clone())
            .take(MOST_NAMED)
            .collect();
        if !loaded.is_empty() {
            return Some(RobotNews::Loaded(loaded));
        }
        let refused = self
            .catalog
            .refused()
            .iter()
            .find(|file| !before.refused().contains(file))?;
        Some(RobotNews::Refused(refused.path.clone()))
    }

    /// Seats for the robots that a command line names, which can from now on be found by those seats.
    ///
    /// # Errors
    /// If one is unknown or does not take its parameters.
    pub fn add_typed(&mut self, game: GameKind, typed: &[String]) -> Result<Vec<Seat>> {
        let entrants = self.catalog.entrants(game, typed)?;
        for (entrant, typed) in entrants.iter().zip(typed) {
            let robot = entrant.robot();
            if robot.origin == Origin::Path || entrant.seat().name != robot.name {
                self.given.push(GivenRobot {
                    entrant: entrant.clone(),
                    typed: typed.clone(),
                });
            }
        }
        Ok(entrants.iter().map(Entrant::seat).collect())
    }

    /// The newest build of the robot that a seat names, with the seat's parameters.
    ///
    /// # Errors
    /// If it is not installed, or does not take the parameters.
    pub fn entrant(&self, game: GameKind, seat: &Seat) -> Result<Entrant> {
        let rebuilt = self
            .given_for(game, seat)
            .and_then(|given| self.catalog.entrant(game, &given.typed).ok());
        let robot = match &rebuilt {
            Some(entrant) => entrant.robot(),
            None => self.info(game, seat)?,
        };
        let parameters = seat
            .parameters
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()));
        Entrant::new(Arc::clone(robot), parameters)
    }

    /// The robot for each seat that has one.
    ///
    /// # Errors
    /// As [`entrant`](Self::entrant) does.
    pub fn entrants(&self, game: GameKind, seats: &[Seat]) -> Result<Vec<Option<Entrant>>> {
        let entrant = |seat: &Seat| match seat.control {
            Control::Robot => self.entrant(game, seat).map(Some),
            Control::Human => Ok(None),
        };
        seats.iter().map(entrant).collect()
    }

    /// The robot that a seat names. A name is never taken for a path, since it may come from a stranger.
    fn info(&self, game: GameKind, seat: &Seat) -> Result<&Arc<RobotInfo>> {
        match self.given_for(game, seat) {
            Some(given) => Ok(given.entrant.robot()),
            None => self.catalog.find(game, &seat.name),
        }
    }

    fn listing(&self, robot: &RobotInfo) -> RobotListing {
        let rights = if robot.is_sandboxed() {
            Rights::Sandboxed
        } else if self.catalog.is_shipped(robot) {
            Rights::Shipped
        } else {
            Rights::User
        };
        RobotListing {
            name: robot.name.clone(),
            description: robot.description.clone(),
            place: robot.place(),
            parameters: robot.parameters.clone(),
            rights,
            credits: robot.credits().map(Credits::to_string).unwrap_or_default(),
        }
    }

    fn given_for(&self, game: GameKind, seat: &Seat) -> Option<&GivenRobot> {
        self.given.iter().find(|given| {
            given.entrant.robot().game == game && given.entrant.seat().name == seat.name
        })
    }
}

impl AllRobots for InstalledRobots {
    fn of<G: Playable>(self: Arc<Self>) -> Arc<dyn Robots<G>> {
        self
    }
}

impl<G: Playable> Robots<G> for InstalledRobots {
    fn list(&self) -> Vec<RobotListing> {
        self.catalog
            .of(G::KIND)
            .map(|robot| self.listing(robot))
            .collect()
    }

    fn find(&self, sitter: &Seat) -> Option<RobotListing> {
        let robot = self.info(G::KIND, sitter).ok()?;
        Some(self.listing(robot))
    }

    fn shipped(&self) -> Arc<dyn Robots<G>> {
        Arc::new(Self::new(self.catalog.built_in(), self.runner.clone()))
    }

    fn default_seat(&self) -> Seat {
        Seat::robot(
            self.catalog
                .default_robot(G::KIND)
                .map_or("", |robot| &robot.name),
        )
    }

    fn check(&self, sitter: &Seat) -> std::result::Result<(), PlatformError> {
        self.entrant(G::KIND, sitter)?;
        Ok(())
    }

    fn check_options(
        &self,
        sitter: &Seat,
        options: &G::Options,
    ) -> std::result::Result<(), PlatformError> {
        let entrant = self.entrant(G::KIND, sitter)?;
        Ok(entrant.check_edition(options.edition())?)
    }

    fn launch(
        &self,
        sitter: &Seat,
        seat: PlayerId,
        seed: Seed,
    ) -> std::result::Result<Box<dyn Robot<G>>, PlatformError> {
        let entrant = self.entrant(G::KIND, sitter)?;
        Ok(crate::launch(entrant, seat, seed, &self.runner))
    }
}

//! The robots that can be seated.

use std::sync::Arc;

use grab_game::Control;
use grab_host::{Catalog, Entrant, Origin, RobotInfo, Runner};
use grab_match::Seat;
use grab_play::{GameKind, Playable};

use crate::board::{Board, LineUp};

/// The most robots that a message names.
const MOST_NAMED: usize = 8;

/// The catalogue, and the robots that the command line gave by their paths.
#[derive(Clone)]
pub(crate) struct Robots {
    /// What the robots' folders hold now.
    pub catalog: Catalog,
    /// How robots are run.
    pub runner: Runner,
    /// Each with what was typed for it, so that a new build at that path is found.
    given: Vec<(Entrant, String)>,
}

impl Robots {
    /// The robots of a catalogue.
    pub(crate) fn new(catalog: Catalog, runner: Runner) -> Self {
        Self {
            catalog,
            runner,
            given: Vec::new(),
        }
    }

    /// Takes a newer catalogue. Returns a sentence on the robots that are new or rebuilt, or on a new refusal.
    pub(crate) fn renew(&mut self, catalog: Catalog) -> Option<String> {
        let before = std::mem::replace(&mut self.catalog, catalog);
        let changed = self
            .catalog
            .robots()
            .iter()
            .filter(|robot| !before.robots().contains(robot));
        let names =
            Vec::from_iter(changed.map(|robot| robot.name.as_str()).take(MOST_NAMED)).join(", ");
        match self
            .catalog
            .refused()
            .iter()
            .find(|file| !before.refused().contains(file))
        {
            _ if !names.is_empty() => Some(format!(
                "Loaded {names}. New Game and Replay use the new build."
            )),
            Some(file) => Some(format!(
                "{} was refused. Options says why.",
                file.path.file_name()?.display()
            )),
            None => None,
        }
    }

    /// Seats for the robots that a command line names.
    pub(crate) fn typed(&mut self, game: GameKind, typed: &[String]) -> Result<Vec<Seat>, String> {
        let entrants = self
            .catalog
            .entrants(game, typed)
            .map_err(|error| error.to_string())?;
        let special = |entrant: &Entrant| {
            entrant.robot().origin == Origin::Path || entrant.seat().name != entrant.robot().name
        };
        self.given.extend(
            entrants
                .iter()
                .cloned()
                .zip(typed.iter().cloned())
                .filter(|(entrant, _)| special(entrant)),
        );
        Ok(entrants.iter().map(Entrant::seat).collect())
    }

    /// The robot that a seat names. A name is never taken for a path, since it may come from a stranger.
    pub(crate) fn find(&self, game: GameKind, seat: &Seat) -> Result<&Arc<RobotInfo>, String> {
        let given = self
            .given_for(game, seat)
            .map(|(entrant, _)| Ok(entrant.robot()));
        given
            .unwrap_or_else(|| self.catalog.find(game, &seat.name))
            .map_err(|error| error.to_string())
    }

    /// The newest build of the robot that a seat names, with the seat's parameters.
    pub(crate) fn entrant(&self, game: GameKind, seat: &Seat) -> Result<Entrant, String> {
        let rebuilt = self
            .given_for(game, seat)
            .and_then(|(_, typed)| self.catalog.entrant(game, typed).ok());
        let robot = rebuilt
            .as_ref()
            .map_or_else(|| self.find(game, seat), |entrant| Ok(entrant.robot()))?;
        let parameters = seat
            .parameters
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()));
        Entrant::new(Arc::clone(robot), parameters).map_err(|error| error.to_string())
    }

    /// The robot for each seat that has one.
    pub(crate) fn entrants(
        &self,
        game: GameKind,
        seats: &[Seat],
    ) -> Result<Vec<Option<Entrant>>, String> {
        seats
            .iter()
            .map(|seat| {
                (seat.control == Control::Robot)
                    .then(|| self.entrant(game, seat))
                    .transpose()
            })
            .collect()
    }

    /// The robot for a new seat.
    pub(crate) fn default_seat(&self, game: GameKind) -> Seat {
        Seat::robot(
            self.catalog
                .default_robot(game)
                .map_or("", |robot| &robot.name),
        )
    }

    /// The robot that a line-up puts in the `place`th robot's seat, or the default one if that is not installed.
    pub(crate) fn of_line_up<B: Board>(&self, line_up: &LineUp, place: usize) -> Seat {
        let wanted = Seat::robot(line_up.robots[place % line_up.robots.len()]);
        if self.find(B::Game::KIND, &wanted).is_ok() {
            wanted
        } else {
            self.default_seat(B::Game::KIND)
        }
    }

    /// The robot that a default game has in the `place`th robot's seat.
    pub(crate) fn usual<B: Board>(&self, place: usize) -> Seat {
        self.of_line_up::<B>(&B::LINE_UPS[B::USUAL_LINE_UP], place)
    }

    fn given_for(&self, game: GameKind, seat: &Seat) -> Option<&(Entrant, String)> {
        self.given
            .iter()
            .find(|(entrant, _)| entrant.robot().game == game && entrant.seat().name == seat.name)
    }
}

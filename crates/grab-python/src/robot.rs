//! The Python class `ShippedRobot`.

use std::collections::BTreeMap;

use grab_game::{PlayerId, Seed, View as _};
use grab_match::{Seat, Start};
use grab_play::with_game;
use pyo3::prelude::*;

use crate::error::{Error, Result};
use crate::moves::Move;
use crate::seed::PySeed;
use crate::shipped::{LinkedRobot, Opponent, Shipped};
use crate::view::{View, Viewed};

trait AnyRobot: Send + Sync {
    fn seat(&self) -> Seat;
    fn plan_move(&mut self, view: &View) -> Result<Move>;
}

/// A robot remembers its seat and its map, so each seat has one of its own, and another map gets new ones.
struct RobotsBySeat<G: Viewed> {
    opponent: Opponent<G>,
    seed: Seed,
    fixed: Option<<G::View as grab_game::View>::Fixed>,
    started: BTreeMap<PlayerId, LinkedRobot<G>>,
}

impl<G: Viewed + Shipped> AnyRobot for RobotsBySeat<G> {
    fn seat(&self) -> Seat {
        self.opponent.seat()
    }

    fn plan_move(&mut self, view: &View) -> Result<Move> {
        let view = view.of_game::<G>()?;
        let seat = view.turn().ok_or(Error::GameOver)?;
        if let Some(forced) = G::forced_move(view) {
            return Ok(Move::of(forced));
        }
        let fixed = Some(view.fixed());
        if self.fixed != fixed {
            self.fixed = fixed;
            self.started.clear();
        }
        let robot = self.started.entry(seat).or_insert_with(|| {
            let mut robot = self.opponent.make();
            robot.robot().start(&Start::new(seat, self.seed, None));
            robot
        });
        Ok(Move::of(robot.robot().plan_move(view)))
    }
}

/// A robot that comes with Grab, named as on a command line: "basic", or "captain:strategy=trader".
///
/// It moves for whichever seat is on turn, so it serves as an opponent, a teacher or a guess at what rivals will do.
#[pyclass(module = "grab_games")]
pub(crate) struct ShippedRobot(Box<dyn AnyRobot>);

#[pymethods]
impl ShippedRobot {
    #[new]
    #[pyo3(signature = (game, name, seed = None))]
    fn new(game: &str, name: &str, seed: Option<PySeed>) -> Result<Self> {
        let PySeed(seed) = seed.unwrap_or_default();
        with_game!(game.parse()?, G => Ok(Self(Box::new(RobotsBySeat::<G> {
            opponent: Opponent::named(name)?,
            seed,
            fixed: None,
            started: BTreeMap::new(),
        }))))
    }

    /// Its full name.
    #[getter]
    fn name(&self) -> String {
        self.0.seat().name
    }

    /// The parameters that were set.
    #[getter]
    fn parameters(&self) -> BTreeMap<String, String> {
        self.0.seat().parameters
    }

    /// Its move for the seat on turn.
    fn plan_move(&mut self, py: Python<'_>, view: &View) -> Result<Move> {
        py.detach(|| self.0.plan_move(view))
    }
}

/// The names of a game's shipped robots, the weakest first.
#[pyfunction]
pub(crate) fn shipped_robots(game: &str) -> Result<Vec<&'static str>> {
    with_game!(game.parse()?, G => Ok(G::ROBOTS.iter().map(|listed| listed.name).collect()))
}

//! The robots that come with Grab, called directly.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use archipelago_core::Archipelago;
use dots_core::Dots;
use grab_builtin as robots;
use grab_core::Grab;
use grab_game::text::{fold, unknown};
use grab_game::{Game, Invalid, Rng, View};
use grab_match::{Brain, Fault, Seat, Start};
use grab_robot_api::__private::configured;
use grab_robot_api::{Declared, Robot};

use crate::error::{Error, Result};

type Parameters = BTreeMap<String, String>;
type BoxedRobot<G> = Box<dyn Robot<G> + Send>;

/// A game with its list of robots.
pub(crate) trait Shipped: Game {
    /// The weakest first. A test holds the lists to what `grab-cli robots` prints.
    const ROBOTS: &[Listed<Self>];
}

impl Shipped for Grab {
    const ROBOTS: &[Listed<Self>] = &[
        Listed::RANDOM,
        Listed::of::<robots::simple_robot::SimpleRobot>(),
        Listed::of::<robots::basic_robot::BasicRobot>(),
        Listed::of::<robots::tactician::Tactician>(),
        Listed::of::<robots::strategist::Strategist>(),
        Listed::of::<robots::champion::Champion>(),
    ];
}

impl Shipped for Dots {
    const ROBOTS: &[Listed<Self>] = &[
        Listed::RANDOM,
        Listed::of::<robots::pupil::Pupil>(),
        Listed::of::<robots::scholar::Scholar>(),
        Listed::of::<robots::master::Master>(),
    ];
}

impl Shipped for Archipelago {
    const ROBOTS: &[Listed<Self>] = &[
        Listed::RANDOM,
        Listed::of::<robots::deckhand::Deckhand>(),
        Listed::of::<robots::captain::Captain>(),
        Listed::of::<robots::admiral::Admiral>(),
    ];
}

pub(crate) struct Listed<G: Game> {
    pub(crate) name: &'static str,
    is_default: bool,
    make: fn(&Parameters) -> std::result::Result<BoxedRobot<G>, Invalid>,
}

impl<G: Game> Listed<G> {
    const RANDOM: Self = Self {
        name: "Random",
        is_default: false,
        make: |parameters| {
            grab_match::Parameter::settle(&[], pairs(parameters))?;
            Ok(Box::new(RandomRobot(Rng::new(0))))
        },
    };

    const fn of<R: Declared<Game = G> + Robot<G> + Send>() -> Self {
        Self {
            name: R::NAME,
            is_default: R::DEFAULT,
            make: |parameters| Ok(Box::new(configured::<R>(pairs(parameters))?)),
        }
    }
}

fn pairs(parameters: &Parameters) -> impl Iterator<Item = (&str, &str)> {
    parameters
        .iter()
        .map(|(name, value)| (name.as_str(), value.as_str()))
}

struct RandomRobot(Rng);

impl<G: Game> Robot<G> for RandomRobot {
    fn start(&mut self, start: &Start) {
        self.0 = Rng::new(start.seed);
    }

    fn plan_move(&mut self, view: &G::View) -> G::Move {
        G::random_move(view, &mut self.0)
    }
}

/// A shipped robot with parameters that it takes.
#[derive(Clone)]
pub(crate) struct Opponent<G: Game> {
    listed: &'static Listed<G>,
    parameters: Parameters,
}

impl<G: Shipped> Opponent<G> {
    /// The robot that new seats are given.
    pub(crate) fn usual() -> Self {
        let listed = G::ROBOTS.iter().find(|listed| listed.is_default);
        Self {
            listed: listed.expect("each game has a default robot"),
            parameters: Parameters::new(),
        }
    }

    /// A robot as a command line names it: `basic`, or `Champion:depth=3`.
    pub(crate) fn named(typed: &str) -> Result<Self> {
        let mut parts = typed.split(':');
        let listed = find::<G>(parts.next().unwrap_or_default())?;
        let mut parameters = Parameters::new();
        for part in parts {
            let (name, value) = part.split_once('=').ok_or(Error::BadParameterSyntax)?;
            parameters.insert(name.trim().to_owned(), value.to_owned());
        }
        (listed.make)(&parameters).map_err(|problem| Error::BadParameter {
            robot: listed.name,
            problem,
        })?;
        Ok(Self { listed, parameters })
    }

    pub(crate) fn seat(&self) -> Seat {
        let mut seat = Seat::robot(self.listed.name);
        seat.parameters = self.parameters.clone();
        seat
    }

    /// A fresh robot for one seat of one game, which has yet to be started.
    pub(crate) fn make(&self) -> LinkedRobot<G> {
        let robot = (self.listed.make)(&self.parameters);
        LinkedRobot(Mutex::new(robot.expect("the parameters were checked")))
    }
}

fn find<G: Shipped>(typed: &str) -> Result<&'static Listed<G>> {
    let key = |name: &str| {
        let folded = fold(name);
        folded.strip_suffix("robot").unwrap_or(&folded).to_owned()
    };
    if let Some(listed) = G::ROBOTS.iter().find(|it| key(it.name) == key(typed)) {
        return Ok(listed);
    }
    let known = Vec::from_iter(G::ROBOTS.iter().map(|listed| listed.name));
    let what = format!("{} robot", G::TITLE);
    Err(Invalid::new(unknown(&what, typed, &known)).into())
}

/// A robot in this process. It has no faults, so it is started only once.
///
/// The mutex is never locked. It makes the robot `Sync`, as all that a Python object holds must be.
pub(crate) struct LinkedRobot<G: Game>(Mutex<BoxedRobot<G>>);

impl<G: Game> LinkedRobot<G> {
    #[inline]
    pub(crate) fn robot(&mut self) -> &mut BoxedRobot<G> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<G: Game> Brain<G> for LinkedRobot<G> {
    fn start(&mut self, start: &Start, _view: &G::View) -> std::result::Result<(), Fault> {
        self.robot().start(start);
        Ok(())
    }

    #[inline]
    fn plan(&mut self, view: &G::View) -> std::result::Result<G::Move, Fault> {
        Ok(self.robot().plan_move(view))
    }

    fn refused(&mut self, reason: &str) -> std::result::Result<(), Fault> {
        self.robot().refused(reason);
        Ok(())
    }

    fn end(&mut self, view: &G::View) -> std::result::Result<(), Fault> {
        if let Some(outcome) = view.outcome() {
            self.robot().end(view, outcome);
        }
        Ok(())
    }
}

//! Games that a test holds in its own process.

use std::collections::BTreeMap;
use std::sync::Arc;

use grab_core::{BasicPolicy, Grab};
use grab_game::{Ending, Game, PlayerId, Rng, Seed, View};
use grab_match::{Brain, Fault, Match, Parameter, Seat, Seated, Start, play_out};

use super::installed::InstalledRobot;
use crate::panics::{guard, record_panic_places};
use crate::robot::{AsRobot, configured, parameters};
use crate::{Declared, Robot};

/// A robot ready to be seated in any number of games, each of which gets a fresh one.
pub struct Contender<G: Game = Grab> {
    seat: Seat,
    make: Arc<dyn Fn() -> Box<dyn Robot<G>> + Send + Sync>,
}

impl<G: Game> Clone for Contender<G> {
    fn clone(&self) -> Self {
        Self {
            seat: self.seat.clone(),
            make: Arc::clone(&self.make),
        }
    }
}

impl<G: Game> Contender<G> {
    /// A robot that has `#[robot]`.
    pub fn of<R: Declared<Game = G>>() -> Self {
        Self::with::<R>(&[])
    }

    /// A robot that has `#[robot]`, with some parameters set.
    ///
    /// # Panics
    /// If it has no such parameter, or a value is bad.
    #[track_caller]
    pub fn with<R: Declared<Game = G>>(settings: &[(&str, &str)]) -> Self {
        let settings = match Parameter::settle(&parameters::<R>(), settings.iter().copied()) {
            Ok(settings) => settings,
            Err(problem) => panic!("{}: {problem}", R::NAME),
        };
        let kept = settings.clone();
        let mut contender = Self::new(R::NAME, move || AsRobot(with_settings::<R>(&kept)));
        contender.seat.parameters = settings;
        contender
    }

    /// Any robot, made afresh for each game by `make`.
    pub fn new<R: Robot<G> + 'static>(
        name: &str,
        make: impl Fn() -> R + Send + Sync + 'static,
    ) -> Self {
        Self {
            seat: Seat::robot(name),
            make: Arc::new(move || Box::new(make())),
        }
    }

    /// Any robot that `grab-cli` can play, named as on its command line: `tactician`, `champion:budget=100` or the path
    /// of a library. It runs in a process of its own, with no limit of time.
    ///
    /// `grab-cli` must be in the `PATH`, or the variable `GRAB_CLI` must hold its path. If it is missing or has no such
    /// robot, the game panics with the reason.
    ///
    /// ```no_run
    /// use grab_robot_api::prelude::*;
    /// use grab_robot_api::testing::{Contender, wins};
    ///
    /// let robots = [Contender::installed("tactician"), Contender::basic()];
    /// let wins = wins(&GrabOptions::default(), &robots, 0..5);
    /// assert!(wins[0] > wins[1]);
    /// ```
    pub fn installed(name: &str) -> Self {
        let typed = name.to_owned();
        Self::new(name, move || InstalledRobot::new(&typed))
    }

    /// A robot that plays legal moves at random.
    pub fn random() -> Self {
        Self::new("Random", || Random(Rng::new(0)))
    }

    pub(super) fn brain(&self) -> LinkedRobot<G> {
        record_panic_places();
        LinkedRobot {
            contender: self.clone(),
            robot: None,
        }
    }
}

impl Contender<Grab> {
    /// Basic Robot.
    pub fn basic() -> Self {
        Self::new("Basic Robot", BasicPolicy::default)
    }
}

fn with_settings<R: Declared>(settings: &BTreeMap<String, String>) -> R {
    configured(
        settings
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str())),
    )
    .unwrap_or_else(|problem| panic!("{}: {problem}", R::NAME))
}

/// Plays one game to its end, with the robots seated in this order.
///
/// ```
/// use grab_robot_api::prelude::*;
/// use grab_robot_api::testing::{Contender, play};
///
/// let game = play(&GrabOptions::default(), &[Contender::basic(), Contender::random()], 1);
/// assert_eq!(game.summary().winner, Some(PlayerId(0)));
/// ```
///
/// # Panics
/// If the options do not suit that many robots, or a robot panics or makes an illegal move.
#[track_caller]
pub fn play<G: Game>(
    options: &G::Options,
    robots: &[Contender<G>],
    seed: impl Into<Seed>,
) -> Match<G> {
    let seed = seed.into();
    let seats = robots.iter().map(|robot| robot.seat.clone()).collect();
    let mut game = match Match::new(options.clone(), seats, seed) {
        Ok(game) => game,
        Err(problem) => panic!("the game cannot be set up: {problem}"),
    };
    let seats = PlayerId::all(robots.len()).zip(robots);
    let mut seated: Vec<_> = seats
        .map(|(seat, robot)| Seated::new(robot.brain(), &game, seat, None))
        .collect();
    play_out(&mut game, &mut seated, |incident| {
        panic!("with seed {seed}: {incident}")
    });
    game
}

/// Plays each seed once from every rotation of the seats, and counts each robot's wins. Adjudicated games count for
/// nobody.
///
/// # Panics
/// As [`play`] does.
#[track_caller]
pub fn wins<G: Game>(
    options: &G::Options,
    robots: &[Contender<G>],
    seeds: impl IntoIterator<Item = u64>,
) -> Vec<u32> {
    let mut wins = vec![0; robots.len()];
    let mut order = robots.to_vec();
    for seed in seeds {
        for first in 0..robots.len() {
            let game = play(options, &order, seed);
            if let Some(outcome) = game.view().outcome()
                && outcome.ending() != Ending::Adjudicated
                && let Some(winner) = outcome.winner()
            {
                wins[(first + winner.index()) % robots.len()] += 1;
            }
            order.rotate_left(1);
        }
    }
    wins
}

struct Random(Rng);

impl<G: Game> Robot<G> for Random {
    fn start(&mut self, start: &Start) {
        self.0 = Rng::new(start.seed);
    }

    fn plan_move(&mut self, view: &G::View) -> G::Move {
        G::random_move(view, &mut self.0)
    }
}

/// Runs a contender by plain calls.
pub(super) struct LinkedRobot<G: Game> {
    contender: Contender<G>,
    robot: Option<Box<dyn Robot<G>>>,
}

impl<G: Game> LinkedRobot<G> {
    #[inline]
    fn call<T>(&mut self, work: impl FnOnce(&mut dyn Robot<G>) -> T) -> Result<T, Fault> {
        let robot = self
            .robot
            .as_deref_mut()
            .expect("a robot is started before it is asked");
        guard(|| work(robot))
    }
}

impl<G: Game> Brain<G> for LinkedRobot<G> {
    fn start(&mut self, start: &Start, _view: &G::View) -> Result<(), Fault> {
        guard(|| self.robot = Some((self.contender.make)()))?;
        self.call(|robot| robot.start(start))
    }

    #[inline]
    fn plan(&mut self, view: &G::View) -> Result<G::Move, Fault> {
        self.call(|robot| robot.plan_move(view))
    }

    fn refused(&mut self, reason: &str) -> Result<(), Fault> {
        self.call(|robot| robot.refused(reason))
    }

    fn end(&mut self, view: &G::View) -> Result<(), Fault> {
        if let Some(outcome) = view.outcome() {
            self.call(|robot| robot.end(view, outcome))?;
        }
        guard(|| self.robot = None)
    }
}

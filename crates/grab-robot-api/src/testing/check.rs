//! The conformance suite: one robot in small, large and odd set-ups.

use std::fmt;
use std::time::{Duration, Instant};

use grab_game::{Game, Kind, Options, PlayerId, Rng, Seed, View};
use grab_match::{Brain, Incident, Match, Record, Seat, Seated};

use super::Contender;
use crate::Declared;

/// How many of the robot's moves are tried in an ordinary game, and in each odd one.
const LONG: usize = 300;
const SHORT: usize = 20;
/// The suite stops after this many findings, since the rest are usually the same bug.
const MOST_FINDINGS: usize = 3;
/// How many of the games are played a second time.
const REPEATED: usize = 2;

/// A fault that [`check`] found.
#[non_exhaustive]
pub struct Finding<G: Game> {
    /// The set-up, in words.
    pub setup: String,
    /// What went wrong.
    pub incident: Incident<G::Move>,
    /// The game up to and including the fault, for the client or a [`Rerun`](super::Rerun).
    pub record: Record<G>,
}

/// What [`check`] found. Its `Display` is a report for people.
#[non_exhaustive]
#[must_use = "call `assert_ok`, or look at the findings"]
pub struct Report<G: Game> {
    /// The games begun.
    pub games: usize,
    /// The games that were stopped before their end, since the robot had made all the moves that are tried.
    pub stopped: usize,
    /// The moves that the robot was asked for.
    pub moves: usize,
    /// Its faults, at most one for each game.
    pub findings: Vec<Finding<G>>,
    /// The wall time of its slowest move, and the set-up in which that was.
    pub slowest: (Duration, String),
    /// Where a game with the same seed first went differently, if one did.
    pub unrepeatable: Option<String>,
}

impl<G: Game> Report<G> {
    /// Whether the robot had no fault and repeated its games.
    pub fn is_ok(&self) -> bool {
        self.findings.is_empty() && self.unrepeatable.is_none()
    }

    /// Fails a test unless all is well.
    ///
    /// # Panics
    /// With the report.
    #[track_caller]
    pub fn assert_ok(&self) {
        assert!(self.is_ok(), "{self}");
    }
}

impl<G: Game> fmt::Display for Report<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "Tried:        {} moves in {} games",
            self.moves, self.games
        )?;
        if self.stopped > 0 {
            writeln!(
                f,
                "Stopped:      {} of them early, after {SHORT} or {LONG} of its moves; a tournament plays whole games",
                self.stopped
            )?;
        }
        if self.moves > 0 {
            let (time, setup) = &self.slowest;
            writeln!(f, "Slowest move: {time:.1?} ({setup})")?;
        }
        match &self.unrepeatable {
            None if self.moves == 0 => {}
            None => writeln!(f, "Repeatable:   yes")?,
            Some(place) => writeln!(
                f,
                "Repeatable:   no; with the same seed it chose differently {place}. Take all chance from \
                 `Start::seed`, and use neither the clock nor the order of a `HashMap`"
            )?,
        }
        if self.findings.is_empty() {
            return write!(f, "Faults:       none");
        }
        write!(f, "Faults:       yes")?;
        for finding in &self.findings {
            write!(f, "\n  With {}:\n    {}", finding.setup, finding.incident)?;
        }
        Ok(())
    }
}

/// Plays a robot through every preset, both ends of every option's range, the fewest and the most seats, and some
/// random options, against opponents that move at random. Most games are stopped after 20 of its moves, and a few after
/// 300.
///
/// ```
/// use grab_robot_api::prelude::*;
///
/// #[robot]
/// #[derive(Default)]
/// struct Turtle;
///
/// impl Robot for Turtle {
///     fn plan_move(&mut self, _view: &GameView) -> Move {
///         Move::Pass
///     }
/// }
///
/// grab_robot_api::testing::check::<Turtle>().assert_ok();
/// ```
pub fn check<R: Declared>() -> Report<R::Game> {
    let contender = Contender::of::<R>();
    let edition = <R::Game as Game>::Options::EDITION;
    check_brain(&Seat::robot(R::NAME), edition, None, || contender.brain())
}

/// [`check`] for a robot that is run some other way, and knows that edition of the rules.
#[doc(hidden)]
pub fn check_brain<G: Game, B: Brain<G>>(
    robot: &Seat,
    edition: u32,
    move_time: Option<Duration>,
    mut brain: impl FnMut() -> B,
) -> Report<G> {
    let slowest = (Duration::ZERO, String::new());
    let mut report = Report {
        games: 0,
        stopped: 0,
        moves: 0,
        findings: Vec::new(),
        slowest,
        unrepeatable: None,
    };
    for (number, trial) in trials::<G>(edition).iter().enumerate() {
        let mut run = |report: &mut Report<G>| trial.run(number, robot, brain(), move_time, report);
        let first = run(&mut report);
        if number < REPEATED
            && report.unrepeatable.is_none()
            && let Some(first) = first
            && let Some(second) = run(&mut report)
            && let Some(index) = first_difference(&first, &second)
        {
            report.unrepeatable = Some(format!(
                "at move {} of the game with {}",
                index + 1,
                trial.name
            ));
        }
        if report.findings.len() >= MOST_FINDINGS {
            break;
        }
    }
    report
}

/// The index of the first event in which two records differ.
fn first_difference<G: Game>(first: &Record<G>, second: &Record<G>) -> Option<usize> {
    first
        .events
        .iter()
        .zip(&second.events)
        .position(|(a, b)| a != b)
}

/// One game of the suite.
struct Trial<G: Game> {
    name: String,
    options: G::Options,
    seats: usize,
    moves: usize,
}

fn trials<G: Game>(edition: u32) -> Vec<Trial<G>> {
    let presets = G::Options::presets();
    let usual = presets
        .first()
        .map_or(*G::SEATS.start(), |preset| preset.seats);
    let mut trials: Vec<Trial<G>> = Vec::new();
    let mut add = |name: String, options: G::Options, seats: usize, moves: usize| {
        let is_new = !trials
            .iter()
            .any(|trial| trial.options == options && trial.seats == seats);
        if is_new && options.edition() <= edition && options.validate(seats).is_ok() {
            trials.push(Trial {
                name,
                options,
                seats,
                moves,
            });
        }
    };
    for (index, preset) in presets.into_iter().enumerate() {
        let moves = if index < REPEATED { LONG } else { SHORT };
        add(
            format!("the preset {}", preset.name),
            preset.options,
            preset.seats,
            moves,
        );
    }
    for seats in [*G::SEATS.start(), *G::SEATS.end()] {
        add(
            format!("{seats} seats"),
            G::Options::default(),
            seats,
            SHORT,
        );
    }
    let mut lowest = G::Options::default();
    for field in G::Options::FIELDS {
        let (low, high) = field.kind.bounds();
        field.set(&mut lowest, low);
        let values = match field.kind {
            Kind::Choice(names) => (0..names.len()).map(|index| index as f64).collect(),
            _ => vec![low, high],
        };
        for value in values {
            let mut options = G::Options::default();
            field.set(&mut options, value);
            add(
                format!("{} {}", field.name, field.show(&options)),
                options,
                usual,
                SHORT,
            );
        }
    }
    add(
        "every option at its lowest".to_owned(),
        lowest,
        *G::SEATS.start(),
        LONG,
    );
    for draw in 1..=4 {
        let mut options = G::Options::default();
        options.randomize(usual, &mut Rng::new(draw));
        add(
            format!("random options (draw {draw})"),
            options,
            usual,
            SHORT,
        );
    }
    trials
}

impl<G: Game> Trial<G> {
    /// Plays the trial into the report, and returns its record unless there was a fault.
    fn run<B: Brain<G>>(
        &self,
        number: usize,
        robot: &Seat,
        brain: B,
        move_time: Option<Duration>,
        report: &mut Report<G>,
    ) -> Option<Record<G>> {
        let seed = Seed::from(number as u64);
        let own = PlayerId((number % self.seats) as u8);
        let mut seats = vec![Seat::robot("Random"); self.seats];
        seats[own.index()] = robot.clone();
        let mut game =
            Match::<G>::new(self.options.clone(), seats, seed).expect("the options were validated");
        let mut robot = Seated::new(brain, &game, own, move_time);
        let mut rng = Rng::new(seed);
        report.games += 1;

        let mut incident = robot
            .ready(game.view())
            .err()
            .map(|fault| game.incident(own, fault));
        let last_move = report.moves + self.moves;
        while incident.is_none()
            && report.moves < last_move
            && let Some(seat) = game.view().turn()
        {
            if seat != own {
                game.settle(Ok(G::random_move(game.view(), &mut rng)));
                continue;
            }
            let began = Instant::now();
            incident = robot.take_turn(&mut game).map(|incident| *incident);
            report.moves += 1;
            if began.elapsed() > report.slowest.0 {
                report.slowest = (began.elapsed(), self.name.clone());
            }
        }
        if incident.is_none() && game.view().outcome().is_some() {
            incident = robot
                .end(game.view())
                .err()
                .map(|fault| game.incident(own, fault));
        }
        if incident.is_none() && game.view().outcome().is_none() {
            report.stopped += 1;
        }
        let record = game.record().clone();
        let Some(incident) = incident else {
            return Some(record);
        };
        report.findings.push(Finding {
            setup: self.name.clone(),
            incident,
            record,
        });
        None
    }
}

//! Feeds a saved game to a robot, so that a debugger can stop at the move that went wrong.

use std::path::Path;

use grab_game::{Game, Invalid, PlayerId, View};
use grab_match::{Event, Match, Record, Retrace, Start, notation};

use crate::Declared;
use crate::robot::configured;

type Move<R> = <<R as Declared>::Game as Game>::Move;

/// One of the robot's turns in a [`Rerun`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step<M> {
    /// The round.
    pub round: u32,
    /// What the robot chooses now.
    pub chosen: M,
    /// What it played in the record, or `None` if it had a fault there.
    pub recorded: Option<M>,
}

/// A robot taken through a saved game. It gets the seed, the parameters and the positions that it had then, so its
/// memory is as it was. The game always follows the record, whatever the robot chooses now, and panics are not caught.
///
/// ```no_run
/// # use grab_robot_api::prelude::*;
/// # #[robot] #[derive(Default)] struct MyRobot;
/// # impl Robot for MyRobot { fn plan_move(&mut self, _: &GameView) -> Move { Move::Pass } }
/// let mut rerun = grab_robot_api::testing::Rerun::<MyRobot>::open("lost.ron", PlayerId(2))?;
/// rerun.skip_to_round(57);
/// let step = rerun.next(); // Put a breakpoint here and step into it.
/// # Ok::<(), grab_robot_api::Invalid>(())
/// ```
pub struct Rerun<R: Declared> {
    retrace: Retrace<R::Game>,
    seat: PlayerId,
    robot: R,
}

impl<R: Declared> Rerun<R> {
    /// Reads a record, and seats the robot.
    ///
    /// # Errors
    /// If the file cannot be read or is no record of the robot's game, or as [`new`](Self::new) does.
    pub fn open(path: impl AsRef<Path>, seat: PlayerId) -> Result<Self, Invalid> {
        let path = path.as_ref();
        let bytes = std::fs::read(path)
            .map_err(|error| Invalid::new(format!("{}: {error}", path.display())))?;
        Self::new(Record::from_ron(&notation::decode(bytes)?)?, seat)
    }

    /// Seats the robot at the start of a record.
    ///
    /// # Errors
    /// If the record breaks the rules, has no such seat, or gives it parameters that the robot does not take.
    pub fn new(record: Record<R::Game>, seat: PlayerId) -> Result<Self, Invalid> {
        let retrace = Retrace::new(record, seat)?;
        let robot = started(retrace.game(), seat)?;
        Ok(Self {
            retrace,
            seat,
            robot,
        })
    }

    /// The robot, with its memory.
    pub fn robot(&mut self) -> &mut R {
        &mut self.robot
    }

    /// The position that the record has reached.
    pub fn view(&self) -> &<R::Game as Game>::View {
        self.retrace.game().view()
    }

    /// Goes on to the robot's first turn in `round` or later. Moves at which it panicked or crashed are left out on the
    /// way, and it starts afresh after each as it did then.
    pub fn skip_to_round(&mut self, round: u32) {
        while let Some(recorded) = self.reach_turn() {
            if self.view().round() >= round {
                return;
            }
            match recorded {
                Event::Fault(kind) if kind.is_strike() => self.follow_record(),
                _ => {
                    self.next();
                }
            }
        }
    }

    /// Follows the record until the robot is to be asked, and returns the event that the record has for that turn.
    fn reach_turn(&mut self) -> Option<Event<Move<R>>> {
        let recorded = self.retrace.reach_turn().cloned();
        self.restart_if_due();
        recorded
    }

    fn follow_record(&mut self) {
        self.retrace.follow();
        self.restart_if_due();
    }

    fn restart_if_due(&mut self) {
        // A successor in the seat may have had parameters that this robot does not take.
        if self.retrace.take_restart()
            && let Ok(robot) = started(self.retrace.game(), self.seat)
        {
            self.robot = robot;
        }
    }
}

impl<R: Declared> Iterator for Rerun<R> {
    type Item = Step<Move<R>>;

    /// Asks the robot for its next move of the record.
    fn next(&mut self) -> Option<Self::Item> {
        let recorded = match self.reach_turn()? {
            Event::Move(recorded) => Some(recorded),
            _ => None,
        };
        let round = self.view().round();
        let chosen = self.robot.as_robot().plan_move(self.retrace.game().view());
        if let Some(rule) = self.retrace.refusal(&chosen) {
            self.robot.as_robot().refused(&rule);
        }
        self.follow_record();
        Some(Step {
            round,
            chosen,
            recorded,
        })
    }
}

fn started<R: Declared>(game: &Match<R::Game>, seat: PlayerId) -> Result<R, Invalid> {
    let taken = &game.seats()[seat.index()];
    let mut robot: R = configured(
        taken
            .parameters
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str())),
    )?;
    robot
        .as_robot()
        .start(&Start::new(seat, game.robot_seed(seat), None));
    Ok(robot)
}

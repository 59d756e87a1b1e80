//! Feeds a saved game to a robot, so that a debugger can stop at the move that went wrong.

use std::path::Path;

use grab_game::{Game, Invalid, PlayerId, View};
use grab_match::{Event, Match, Record, Start, notation};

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
    game: Match<R::Game>,
    rest: std::vec::IntoIter<Event<Move<R>>>,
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
        let game = Match::resume(record.truncated(0))?;
        let rest = record.events.clone().into_iter();
        Match::resume(record)?;
        Ok(Self {
            robot: started(&game, seat)?,
            game,
            rest,
            seat,
        })
    }

    /// The robot, with its memory.
    pub fn robot(&mut self) -> &mut R {
        &mut self.robot
    }

    /// The position that the record has reached.
    pub fn view(&self) -> &<R::Game as Game>::View {
        self.game.view()
    }

    /// Goes on to the robot's first turn in `round` or later. Moves at which it panicked or crashed are left out on the
    /// way, and it starts afresh after each as it did then.
    pub fn skip_to_round(&mut self, round: u32) {
        while self.reach_turn() && self.view().round() < round {
            match self.rest.as_slice() {
                [Event::Fault(kind), ..] if kind.is_strike() => self.follow_record(),
                _ => drop(self.next()),
            }
        }
    }

    /// Follows the record until the robot is to be asked, and says whether it ever is.
    fn reach_turn(&mut self) -> bool {
        while let [event, ..] = self.rest.as_slice() {
            if self.game.asks_for(self.seat, event) {
                return true;
            }
            self.follow_record();
        }
        false
    }

    fn follow_record(&mut self) {
        let Some(event) = self.rest.next() else {
            return;
        };
        let afresh = self.game.restarts(self.seat, &event);
        assert!(
            self.game.apply(event).is_ok(),
            "the record was played through when it was opened"
        );
        // A successor in the seat may have had parameters that this robot does not take.
        if let Some(Ok(robot)) = afresh.then(|| started(&self.game, self.seat)) {
            self.robot = robot;
        }
    }
}

impl<R: Declared> Iterator for Rerun<R> {
    type Item = Step<Move<R>>;

    /// Asks the robot for its next move of the record.
    fn next(&mut self) -> Option<Self::Item> {
        if !self.reach_turn() {
            return None;
        }
        let round = self.view().round();
        let chosen = self.robot.as_robot().plan_move(self.game.view());
        let recorded = match self.rest.as_slice().first()? {
            Event::Move(recorded) => Some(recorded.clone()),
            _ => None,
        };
        if let Some(Err(rule)) = recorded
            .is_none()
            .then(|| self.game.game().clone().play(&chosen))
        {
            self.robot.as_robot().refused(&rule.to_string());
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
    let taken = game
        .seats()
        .get(seat.index())
        .ok_or_else(|| Invalid::new(format!("the record has no seat {seat}")))?;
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

//! A match with its robots, for a window or a server that must never wait for one.

use std::future::poll_fn;
use std::task::Waker;
use std::time::Duration;

use grab_game::{Game, Invalid, PlayerId, View};
use grab_match::{Event, Incident, Match, Refusal, Seat, Thoughts};

use crate::platform::{Answer, PlatformError, Robot, ready_if_some};

/// A move that was just played.
#[derive(Clone, Debug)]
pub struct MoveReport<G: Game> {
    /// Whose it was.
    pub seat: PlayerId,
    /// The position before it.
    pub before: G::View,
    /// The move, which after a fault is the game's fallback.
    pub chosen: G::Move,
    /// The robot's fault, if it had one.
    pub incident: Option<Incident<G::Move>>,
    /// The robot's time, and its notes, marks and prints if it is watched. Empty for anyone else.
    pub thoughts: Thoughts,
}

/// A match and the robots that play in it. Seats without a robot are played from outside, through [`play`](Self::play):
/// by people, or by anyone on another machine.
///
/// Nothing happens by itself: a robot is asked, and its move is played, only in [`step`](Self::step). Dropping the table
/// ends its robots, after their end hooks if the game is over.
pub struct Table<G: Game> {
    game: Match<G>,
    robots: Vec<Option<Box<dyn Robot<G>>>>,
    /// By seat, whether its robot's notes, marks and prints are collected.
    watched: Vec<bool>,
    waker: Waker,
}

impl<G: Game> Table<G> {
    /// Seats the robots, one entry for each seat, and starts them. `waker` is woken whenever [`step`](Self::step) has a
    /// move to play.
    pub fn new(game: Match<G>, robots: Vec<Option<Box<dyn Robot<G>>>>, waker: Waker) -> Self {
        let seats = game.seats().len();
        let mut table = Self {
            game,
            robots: (0..seats).map(|_| None).collect(),
            watched: vec![false; seats],
            waker,
        };
        for (seat, robot) in PlayerId::all(seats).zip(robots) {
            table.seat(seat, robot);
        }
        table
    }

    /// The match.
    pub fn game(&self) -> &Match<G> {
        &self.game
    }

    /// The present position.
    pub fn view(&self) -> &G::View {
        self.game.view()
    }

    /// Whether one of this table's robots plays a seat.
    pub fn has_robot(&self, seat: PlayerId) -> bool {
        matches!(self.robots.get(seat.index()), Some(Some(_)))
    }

    /// Whether the game runs and one of this table's robots is to move.
    pub fn robot_on_turn(&self) -> bool {
        self.view().turn().is_some_and(|seat| self.has_robot(seat))
    }

    /// Chooses whether a seat's notes, marks and prints are collected.
    pub fn watch(&mut self, seat: PlayerId, watched: bool) {
        if let Some(flag) = self.watched.get_mut(seat.index()) {
            *flag = watched;
        }
    }

    /// If a robot is on turn, asks it unless it is thinking already, waits up to `wait`, and plays its move if that has
    /// come. A quick robot answers in well under a millisecond.
    ///
    /// # Errors
    /// If the machine kept the robot from moving. That is no fault of the robot's and nothing is played; the next call
    /// asks it again.
    pub fn step(&mut self, wait: Duration) -> Result<Option<MoveReport<G>>, PlatformError> {
        self.step_with(wait, &self.waker.clone())
    }

    /// Awaits the move of the robot on turn, and plays it. With no robot on turn, that is for ever.
    ///
    /// # Errors
    /// As [`step`](Self::step) does.
    pub async fn next_move(&mut self) -> Result<MoveReport<G>, PlatformError> {
        poll_fn(|context| ready_if_some(self.step_with(Duration::ZERO, context.waker()))).await
    }

    fn step_with(
        &mut self,
        wait: Duration,
        waker: &Waker,
    ) -> Result<Option<MoveReport<G>>, PlatformError> {
        let Some(seat) = self.view().turn() else {
            return Ok(None);
        };
        let Some(robot) = &mut self.robots[seat.index()] else {
            return Ok(None);
        };
        let answer = match self.game.choice_without_robot() {
            Some(choice) => Some(Answer {
                choice,
                thoughts: Thoughts::default(),
            }),
            None => robot.ask(self.game.view(), self.watched[seat.index()], wait, waker)?,
        };
        let Some(Answer { choice, thoughts }) = answer else {
            return Ok(None);
        };
        let before = self.game.view().clone();
        let fallback = self.game.game().fallback();
        let incident = self.game.settle(choice).map(|incident| *incident);
        if let Some(rule) = incident.as_ref().and_then(Incident::broken_rule) {
            robot.tell_refusal(rule);
        }
        let chosen = match self.game.record().events.last() {
            Some(Event::Move(chosen)) => chosen.clone(),
            _ => fallback,
        };
        self.after_event();
        Ok(Some(MoveReport {
            seat,
            before,
            chosen,
            incident,
            thoughts,
        }))
    }

    /// Plays a move for a seat that has no robot at this table.
    ///
    /// # Errors
    /// If it is illegal or out of turn. Nothing changes then.
    pub fn play(
        &mut self,
        seat: PlayerId,
        chosen: G::Move,
    ) -> Result<MoveReport<G>, Refusal<G::Illegal>> {
        self.apply_outside(seat, chosen.clone(), Event::Move(chosen))
    }

    /// Plays the fallback move for a robot that runs elsewhere and had a fault there.
    ///
    /// # Errors
    /// If it is not that seat's turn.
    pub fn forfeit(
        &mut self,
        seat: PlayerId,
        kind: grab_match::FaultKind,
    ) -> Result<MoveReport<G>, Refusal<G::Illegal>> {
        self.view().turn().ok_or(Refusal::Over)?;
        self.apply_outside(seat, self.game.game().fallback(), Event::Fault(kind))
    }

    /// Gives up for a seat, on turn or not.
    ///
    /// # Errors
    /// If there is no such seat or the game is over.
    pub fn resign(&mut self, seat: PlayerId) -> Result<(), Refusal<G::Illegal>> {
        self.game.apply(Event::Resign(seat))?;
        for robot in self.robots.iter_mut().flatten() {
            robot.withdraw_question();
        }
        self.after_event();
        Ok(())
    }

    /// Gives a seat to someone else, with the robot that is to play it here if any.
    ///
    /// # Errors
    /// If there is no such seat.
    pub fn hand_over(
        &mut self,
        seat: PlayerId,
        to: Seat,
        robot: Option<Box<dyn Robot<G>>>,
    ) -> Result<(), Refusal<G::Illegal>> {
        self.game.apply(Event::HandOver(seat, Box::new(to)))?;
        self.seat(seat, robot);
        Ok(())
    }

    /// Goes back to the position after so many events. The seats must not have changed hands since.
    ///
    /// A robot that has seen any of the later positions starts afresh.
    pub(crate) fn go_back(&mut self, events: usize) -> Result<(), Invalid> {
        let earlier = Match::resume(self.game.record().truncated(events))?;
        let mut replayed = earlier.clone();
        let mut were_on_turn = Vec::new();
        for event in &self.game.record().events[events..] {
            if replayed.apply(event.clone()).is_ok() {
                were_on_turn.extend(replayed.view().turn());
            }
        }
        for (seat, robot) in PlayerId::all(self.robots.len()).zip(&mut self.robots) {
            if let Some(robot) = robot
                && were_on_turn.contains(&seat)
            {
                robot.withdraw_question();
                robot.restart();
            }
        }
        self.game = earlier;
        Ok(())
    }

    /// Lets the robots go, waiting for their end hooks if the game is over. Returns the match and any fault in a hook.
    pub fn finish(self) -> (Match<G>, Vec<Incident<G::Move>>) {
        let seats = PlayerId::all(self.robots.len()).zip(self.robots);
        let faults = seats
            .filter_map(|(seat, robot)| Some(self.game.incident(seat, robot?.finish()?)))
            .collect();
        (self.game, faults)
    }

    fn apply_outside(
        &mut self,
        seat: PlayerId,
        chosen: G::Move,
        event: Event<G::Move>,
    ) -> Result<MoveReport<G>, Refusal<G::Illegal>> {
        if self
            .view()
            .turn()
            .is_some_and(|turn| turn != seat || self.has_robot(seat))
        {
            return Err(Refusal::OutOfTurn);
        }
        let before = self.view().clone();
        self.game.apply(event)?;
        self.after_event();
        Ok(MoveReport {
            seat,
            before,
            chosen,
            incident: None,
            thoughts: Thoughts::default(),
        })
    }

    fn seat(&mut self, seat: PlayerId, mut robot: Option<Box<dyn Robot<G>>>) {
        if let Some(robot) = &mut robot
            && self.view().turn().is_some()
            && !self.game.is_benched(seat)
        {
            robot.start_early(self.view());
        }
        self.robots[seat.index()] = robot;
    }

    fn after_event(&mut self) {
        if self.view().outcome().is_some() {
            for robot in self.robots.iter_mut().flatten() {
                robot.tell_end(self.game.view());
            }
        }
    }
}

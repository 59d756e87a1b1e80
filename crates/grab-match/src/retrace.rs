//! Takes one seat through a recorded game, so that its robot can be asked again.

use grab_game::{Game, Invalid, PlayerId, View};

use crate::{Event, Match, Record};

/// Goes from one of a seat's turns in a record to the next. The game follows the record whatever a robot chooses now.
///
/// To give a robot the memory that it had in the recorded game, ask it for a move at each of these turns, restart it
/// when [`take_restart`](Self::take_restart) says so, and tell it each [`refusal`](Self::refusal).
pub struct Retrace<G: Game> {
    game: Match<G>,
    rest: std::vec::IntoIter<Event<G::Move>>,
    seat: PlayerId,
    must_restart: bool,
}

impl<G: Game> Retrace<G> {
    /// Stands at the start of a record.
    ///
    /// # Errors
    /// If the record breaks the rules, or has no such seat.
    pub fn new(record: Record<G>, seat: PlayerId) -> Result<Self, Invalid> {
        if seat.index() >= record.seats.len() {
            return Err(Invalid::new(format!("the record has no seat {seat}")));
        }
        let game = Match::resume(record.truncated(0))?;
        let rest = record.events.clone().into_iter();
        Match::resume(record)?;
        Ok(Self {
            game,
            rest,
            seat,
            must_restart: false,
        })
    }

    /// The match as far as it has been followed.
    pub fn game(&self) -> &Match<G> {
        &self.game
    }

    /// Follows the record to the next point at which the seat's robot was asked for a move. Returns the event that
    /// the record has there, or `None` at its end.
    pub fn reach_turn(&mut self) -> Option<&Event<G::Move>> {
        while !self.asks_robot(self.rest.as_slice().first()?) {
            self.follow();
        }
        self.rest.as_slice().first()
    }

    /// Whether the record has restarted the robot since the last call of this method.
    pub fn take_restart(&mut self) -> bool {
        std::mem::take(&mut self.must_restart)
    }

    /// The reason to tell the robot if `chosen` is illegal. It is `None` if the move is legal, and also if the record
    /// has no fault on this turn, since the robot was told nothing then.
    pub fn refusal(&self, chosen: &G::Move) -> Option<String> {
        let Event::Fault(_) = self.rest.as_slice().first()? else {
            return None;
        };
        let rule = self.game.game().clone().play(chosen).err()?;
        Some(rule.to_string())
    }

    /// Plays the record's next event.
    pub fn follow(&mut self) {
        let Some(event) = self.rest.next() else {
            return;
        };
        if self.restarts_robot(&event) {
            self.must_restart = true;
        }
        let applied = self.game.apply(event);
        assert!(
            applied.is_ok(),
            "the record was played through at the start"
        );
    }

    fn asks_robot(&self, next: &Event<G::Move>) -> bool {
        matches!(next, Event::Move(_) | Event::Fault(_))
            && self.game.view().turn() == Some(self.seat)
            && self.game.choice_without_robot().is_none()
    }

    fn restarts_robot(&self, next: &Event<G::Move>) -> bool {
        let view = self.game.view();
        match next {
            Event::Fault(kind) => kind.is_strike() && view.turn() == Some(self.seat),
            // Robots are let go when a game ends, so they start afresh if it goes on without its humans.
            Event::HandOver(seat, _) => *seat == self.seat || view.outcome().is_some(),
            _ => false,
        }
    }
}

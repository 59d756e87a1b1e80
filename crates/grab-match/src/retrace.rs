//! Takes one seat through a recorded game, so that its robot can be asked again.

use grab_game::{Game, Invalid, PlayerId, View};

use crate::{Event, Match, Record};

/// Goes from one of a seat's turns in a record to the next. The game follows the record whatever a robot chooses now.
///
/// A robot that is asked at each turn, started afresh and told of refusals as this says has the memory that it had then.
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

    /// Follows the record until the seat's robot was asked. Returns what came of that, or `None` at the end.
    pub fn reach_turn(&mut self) -> Option<&Event<G::Move>> {
        while !self.asks_robot(self.rest.as_slice().first()?) {
            self.follow();
        }
        self.rest.as_slice().first()
    }

    /// Whether the robot has started afresh since this was last asked.
    pub fn take_restart(&mut self) -> bool {
        std::mem::take(&mut self.must_restart)
    }

    /// What the robot is told of the move that it has chosen for this turn: the rule that it breaks, if the robot lost
    /// its move then too.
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
        self.must_restart |= self.restarts_robot(&event);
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

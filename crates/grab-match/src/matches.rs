//! The match: a game, its seats and its record, kept in step.

use grab_game::{Control, Game, Invalid, PlayerId, Seed, View};
use serde::{Deserialize, Serialize};

use crate::{Event, Fault, FaultKind, Incident, Penalty, Record, STRIKES, Seat};

/// Why a match did not accept an event.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal<I> {
    /// The move breaks a rule.
    #[error(transparent)]
    Illegal(I),
    /// Another seat is on turn.
    #[error("it is not this seat's turn")]
    OutOfTurn,
    /// The game has fewer seats.
    #[error("there is no seat {0}")]
    NoSuchSeat(PlayerId),
    /// The game has ended.
    #[error("the game is over")]
    Over,
}

/// How a match stands or ended, in figures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The game's name.
    pub game: String,
    /// Whether the game is over.
    pub finished: bool,
    /// The seat on turn in an unfinished game.
    pub turn: Option<PlayerId>,
    /// The seat that won alone.
    pub winner: Option<PlayerId>,
    /// The rounds played, one that has only begun included.
    pub rounds: u32,
    /// The moves played, passes and lost moves included.
    pub moves: usize,
    /// Whether the game was stopped and decided by the standings.
    pub adjudicated: bool,
    /// Each seat's name, with any parameters.
    pub seats: Vec<String>,
    /// Each seat's rank from 1; empty until the game is over.
    pub ranks: Vec<u8>,
    /// Each seat's score in the game's own measure, rounded: per cent of the land, captures or area, points.
    pub score: Vec<i64>,
    /// Each seat's faults.
    pub faults: Vec<u32>,
}

/// A game being played, with its record.
pub struct Match<G: Game> {
    record: Record<G>,
    game: G,
    seats: Vec<Seat>,
    moves: usize,
    faults: Vec<u32>,
    strikes: Vec<u32>,
}

impl<G: Game> Clone for Match<G> {
    fn clone(&self) -> Self {
        Self {
            record: self.record.clone(),
            game: self.game.clone(),
            seats: self.seats.clone(),
            moves: self.moves,
            faults: self.faults.clone(),
            strikes: self.strikes.clone(),
        }
    }

    /// If `source` is a copy of the same match, this skips the set-up, which is slow to copy, and reuses the memory
    /// for the events.
    fn clone_from(&mut self, source: &Self) {
        let Self {
            record,
            game,
            seats,
            moves,
            faults,
            strikes,
        } = source;
        let own = &mut self.record;
        let is_same_match = own.seed == record.seed
            && own.options == record.options
            && own.seats == record.seats
            && own.setup == record.setup;
        if !is_same_match {
            *self = source.clone();
            return;
        }
        own.events.clone_from(&record.events);
        self.game = game.clone();
        self.seats = seats.clone();
        self.moves = *moves;
        self.faults = faults.clone();
        self.strikes = strikes.clone();
    }
}

impl<G: Game> Match<G> {
    /// Sets up a new game.
    ///
    /// # Errors
    /// If the options or the number of seats do not suit the game.
    pub fn new(options: G::Options, seats: Vec<Seat>, seed: Seed) -> Result<Self, Invalid> {
        let setup = G::setup(&options, &controls::<G>(&seats)?, seed)?;
        Self::resume(Record::new(options, seats, seed, setup))
    }

    /// Plays a record through, and stands ready for whatever comes next.
    ///
    /// # Errors
    /// If its position or one of its events breaks the rules, naming the place.
    pub fn resume(mut record: Record<G>) -> Result<Self, Invalid> {
        let events = std::mem::take(&mut record.events);
        record.seats = record.seats.iter().map(Seat::made_plain).collect();
        let game = G::start(
            &record.options,
            &record.setup,
            &controls::<G>(&record.seats)?,
            record.seed,
        )?;
        let seats = record.seats.clone();
        let seat_count = seats.len();
        let mut resumed = Self {
            record,
            game,
            seats,
            moves: 0,
            faults: vec![0; seat_count],
            strikes: vec![0; seat_count],
        };
        for (index, event) in events.into_iter().enumerate() {
            resumed.apply(event).map_err(|refusal| {
                let round = resumed.view().round();
                Invalid::new(format!(
                    "event {} (in round {round}) cannot be played: {refusal}",
                    index + 1
                ))
            })?;
        }
        Ok(resumed)
    }

    /// The present position.
    #[inline]
    pub fn view(&self) -> &G::View {
        self.game.view()
    }

    /// The game with what is hidden from its players. Clones of it are cheap checkpoints for a replay.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// All that has happened.
    pub fn record(&self) -> &Record<G> {
        &self.record
    }

    /// Who sits where now.
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// The moves played so far, passes and lost moves included.
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// Whether a seat's robot has had its last strike. Handing the seat over clears that.
    #[inline]
    pub fn is_benched(&self, seat: PlayerId) -> bool {
        self.strikes
            .get(seat.index())
            .is_some_and(|&strikes| strikes >= STRIKES)
    }

    /// What is played for the robot on turn without asking it, because it is benched or the move is forced.
    #[doc(hidden)]
    #[inline]
    pub fn choice_without_robot(&self) -> Option<Result<G::Move, Fault>> {
        if self.is_benched(self.view().turn()?) {
            return Some(Err(Fault::benched()));
        }
        G::forced_move(self.view()).map(Ok)
    }

    /// The seed of a seat's robot, from which the game's own seed cannot be worked out.
    pub fn robot_seed(&self, seat: PlayerId) -> Seed {
        // These labels count down from the largest, far from any that a game derives its own seeds with.
        self.record.seed.derive(u64::MAX - u64::from(seat.0))
    }

    /// Plays a seat's move.
    ///
    /// # Errors
    /// If it is illegal or out of turn. Nothing changes then.
    pub fn play(&mut self, seat: PlayerId, chosen: G::Move) -> Result<(), Refusal<G::Illegal>> {
        if self.view().turn().is_some_and(|turn| turn != seat) {
            return Err(Refusal::OutOfTurn);
        }
        self.apply(Event::Move(chosen))
    }

    /// Applies and records an event.
    ///
    /// # Errors
    /// If it cannot happen now. Nothing changes then.
    pub fn apply(&mut self, event: Event<G::Move>) -> Result<(), Refusal<G::Illegal>> {
        let turn = self.view().turn();
        match &event {
            Event::Resign(seat) | Event::HandOver(seat, _) if seat.index() >= self.seats.len() => {
                return Err(Refusal::NoSuchSeat(*seat));
            }
            Event::Move(_) | Event::Fault(_) | Event::Resign(_) if turn.is_none() => {
                return Err(Refusal::Over);
            }
            _ => {}
        }
        let played = event.apply_to(&mut self.game).map_err(Refusal::Illegal)?;
        if played.is_some() {
            self.moves += 1;
        }
        match (&event, turn) {
            (Event::Fault(kind), Some(seat)) => {
                if *kind != FaultKind::Benched {
                    self.faults[seat.index()] += 1;
                }
                if kind.is_strike() {
                    self.strikes[seat.index()] += 1;
                }
            }
            (Event::HandOver(seat, successor), _) => {
                let colour = successor.colour.or(self.seats[seat.index()].colour);
                self.seats[seat.index()] = Seat {
                    colour,
                    ..successor.made_plain()
                };
                self.strikes[seat.index()] = 0;
            }
            _ => {}
        }
        self.record.events.push(event);
        Ok(())
    }

    /// Plays what the robot on turn came up with, or the fallback move if that is a fault or illegal. Returns what is
    /// worth reporting. Does nothing once the game is over.
    #[doc(hidden)]
    #[inline]
    pub fn settle(&mut self, choice: Result<G::Move, Fault>) -> Option<Box<Incident<G::Move>>> {
        let seat = self.view().turn()?;
        // This is on the hot path, so the move is borrowed from `choice`. Moving it out first would copy bytes that
        // the robot has only just written, which stalls the processor.
        let broken = choice
            .as_ref()
            .ok()
            .and_then(|chosen| self.game.play(chosen).err());
        match (choice, broken) {
            (Ok(chosen), None) => {
                self.moves += 1;
                self.record.events.push(Event::Move(chosen));
                None
            }
            (Ok(chosen), Some(rule)) => self.refuse(seat, chosen, &rule),
            (Err(fault), _) => self.forfeit(seat, fault),
        }
    }

    /// Takes the move from a robot that chose an illegal one.
    #[cold]
    fn refuse(
        &mut self,
        seat: PlayerId,
        chosen: G::Move,
        rule: &G::Illegal,
    ) -> Option<Box<Incident<G::Move>>> {
        let rule = rule.to_string();
        let mut incident = self.forfeit(seat, Fault::illegal(&rule))?;
        incident.refused = Some(chosen);
        incident.broken_rule = Some(rule);
        Some(incident)
    }

    /// Plays the fallback move for a robot that had a fault. There is nothing to report if it was benched already.
    #[cold]
    fn forfeit(&mut self, seat: PlayerId, fault: Fault) -> Option<Box<Incident<G::Move>>> {
        let round = self.view().round();
        self.apply(Event::Fault(fault.kind()))
            .expect("the fallback move is legal while a game runs");
        if fault.kind() == FaultKind::Benched {
            return None;
        }
        let penalty = if self.is_benched(seat) {
            Penalty::Game
        } else {
            Penalty::Move
        };
        Some(Box::new(Incident {
            round,
            penalty,
            ..self.incident(seat, fault)
        }))
    }

    /// Describes a fault that cost no move, such as one after the end of the game.
    #[doc(hidden)]
    pub fn incident(&self, seat: PlayerId, fault: Fault) -> Incident<G::Move> {
        let name = self.seats[seat.index()].name.clone();
        Incident {
            seat,
            name,
            round: self.view().round(),
            fault,
            refused: None,
            penalty: Penalty::Nothing,
            broken_rule: None,
        }
    }

    /// How the match stands.
    pub fn summary(&self) -> Summary {
        let view = self.view();
        let outcome = view.outcome();
        Summary {
            game: G::NAME.to_owned(),
            finished: outcome.is_some(),
            turn: view.turn(),
            winner: outcome.and_then(|outcome| outcome.winner()),
            rounds: view.round(),
            moves: self.moves,
            adjudicated: outcome.is_some_and(|outcome| outcome.adjudicated()),
            seats: self.seats.iter().map(Seat::label).collect(),
            ranks: outcome
                .map(|outcome| outcome.ranks().to_vec())
                .unwrap_or_default(),
            score: PlayerId::all(self.seats.len())
                .map(|seat| view.score(seat).round() as i64)
                .collect(),
            faults: self.faults.clone(),
        }
    }
}

impl<M: Clone> Event<M> {
    /// Does to a game what this event does, and returns the move if one is played. Only [`Match::apply`] also checks that
    /// the event can happen now.
    ///
    /// # Errors
    /// If that move breaks a rule. Nothing changes then.
    #[doc(hidden)]
    pub fn apply_to<G: Game<Move = M>>(&self, game: &mut G) -> Result<Option<M>, G::Illegal> {
        let chosen = match self {
            Event::Move(chosen) => chosen.clone(),
            Event::Fault(_) => game.fallback(),
            Event::Resign(seat) => {
                game.resign(*seat);
                return Ok(None);
            }
            Event::HandOver(seat, successor) => {
                game.hand_over(*seat, successor.control);
                return Ok(None);
            }
        };
        game.play(&chosen)?;
        Ok(Some(chosen))
    }
}

fn controls<G: Game>(seats: &[Seat]) -> Result<Vec<Control>, Invalid> {
    if G::SEATS.contains(&seats.len()) {
        return Ok(seats.iter().map(|seat| seat.control).collect());
    }
    let (fewest, most) = G::SEATS.into_inner();
    let wanted = if fewest == most {
        fewest.to_string()
    } else {
        format!("{fewest} to {most}")
    };
    Err(Invalid::new(format!(
        "{} takes {wanted} players, not {}",
        G::TITLE,
        seats.len()
    )))
}

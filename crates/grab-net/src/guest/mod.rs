//! A machine that shows a host's game, and may play one seat of it.

mod connect;
mod dialler;
mod joining;
mod ticket;

use std::fmt::Display;
use std::time::Duration;

use grab_game::{Invalid, PlayerId, Seed, View};
use grab_host::Error;
use grab_match::{FaultKind, Match, Seat, Thoughts};
use grab_play::{Playable, PlayedMove};

use self::joining::Heard;
pub use self::joining::{Invitation, Joining};
use crate::parts::{Fixed, unpack_record};
use crate::wire::{Begin, Position, ToGuest, ToHost, encode};
use crate::{News, Place, Roster};

/// A running game as a guest sees it. See the [crate's front page](crate) for an example.
///
/// A lost connection is made again by itself. Dropping the guest leaves its seat to wait for it.
pub struct Guest<G: Playable> {
    line: Joining,
    fixed: Fixed<G>,
    setup: Option<G::Setup>,
    view: G::View,
    seats: Vec<Seat>,
    moves: u64,
    /// Whether the guest's move is on its way, or the position is from an earlier connection.
    is_waiting: bool,
    finished: Option<Match<G>>,
}

impl<G: Playable> Guest<G> {
    /// Enters a game that has begun.
    ///
    /// # Errors
    /// If it has not, is another game than `G`, or is described in a way that breaks its rules.
    pub fn enter(mut line: Joining) -> Result<Self, Error> {
        let begin = line.begin.take().filter(|_| line.game() == Some(G::KIND));
        let begin = begin
            .ok_or_else(|| Error::new(format!("the host has begun no game of {}", G::TITLE)))?;
        let unpack = || {
            let fixed = begin.fixed::<G>()?;
            let view = begin.position.view::<G>(&fixed)?;
            Ok::<_, Invalid>((
                begin.setup::<G>(&view)?,
                seats_for(&view, line.roster())?,
                fixed,
                view,
            ))
        };
        let (setup, seats, fixed, view) =
            unpack().map_err(|problem| Error::new(nonsense(problem)))?;
        Ok(Self {
            line,
            fixed,
            setup,
            view,
            seats,
            moves: begin.position.moves,
            is_waiting: false,
            finished: None,
        })
    }

    /// The latest position.
    pub fn view(&self) -> &G::View {
        &self.view
    }

    /// The starting position, unless the game has a secret seed.
    pub fn setup(&self) -> Option<&G::Setup> {
        self.setup.as_ref()
    }

    /// Who sits where now.
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// The guest's own seat.
    pub fn seat(&self) -> Option<PlayerId> {
        self.line
            .seat()
            .filter(|seat| seat.index() < self.seats.len())
    }

    /// The host's robot that plays the guest's seat for now, if the host has lent it.
    pub fn stand_in(&self) -> Option<&Seat> {
        match self.roster().places.get(self.seat()?.index())? {
            Place::StandIn { robot, .. } => Some(robot),
            _ => None,
        }
    }

    /// Connects afresh, which takes the seat back from a [`stand_in`](Self::stand_in).
    pub fn take_seat_back(&self) {
        self.line.reconnect.notify_one();
    }

    /// The seed for a robot in that seat, which is the one that it would get on the host's machine.
    pub fn robot_seed(&self) -> Option<Seed> {
        self.line.robot_seed
    }

    /// Who is connected and who is away.
    pub fn roster(&self) -> &Roster {
        self.line.roster()
    }

    /// Whether the connection is up. While it is not, it is being tried.
    pub fn is_connected(&self) -> bool {
        self.line.is_connected()
    }

    /// Whether the host is waiting for this guest's move.
    pub fn is_asked(&self) -> bool {
        self.is_connected() && !self.is_waiting && self.is_on_turn()
    }

    /// The whole game with its record, which comes a moment after the last move. The connection ends then.
    pub fn finished(&self) -> Option<&Match<G>> {
        self.finished.as_ref()
    }

    /// The next thing that happens, waiting up to `wait`.
    ///
    /// # Errors
    /// If the connection has been given up, now or earlier.
    pub fn step(&mut self, wait: Duration) -> Result<Option<News<G>>, Error> {
        if self.finished.is_some() {
            return Ok(None);
        }
        if let Some(warning) = self.line.take_warning() {
            return Ok(Some(News::Warning(warning)));
        }
        let Some(heard) = self.line.hear(wait)? else {
            return Ok(None);
        };
        self.is_waiting |= !self.is_connected();
        self.take_in(heard)
            .map(Some)
            .map_err(|problem| self.line.fail(nonsense(problem)))
    }

    /// Sends a move for the host to judge. It comes back as [`News::Moved`] or [`News::Refused`].
    ///
    /// # Errors
    /// If there is no connection, or the last move has not come back yet.
    pub fn play(&mut self, chosen: &G::Move) -> Result<(), Error> {
        self.answer(ToHost::Move {
            after: self.moves,
            chosen: encode(chosen),
        })
    }

    /// Tells the host that the guest's robot had a fault, and so loses its move.
    ///
    /// # Errors
    /// As [`play`](Self::play) does.
    pub fn forfeit(&mut self, kind: FaultKind) -> Result<(), Error> {
        self.answer(ToHost::Fault {
            after: self.moves,
            kind,
        })
    }

    /// Gives up, on turn or not.
    ///
    /// # Errors
    /// If there is no connection.
    pub fn resign(&mut self) -> Result<(), Error> {
        self.line.send(ToHost::Resign)
    }

    fn is_on_turn(&self) -> bool {
        self.seat().is_some() && self.view.turn() == self.seat() && self.stand_in().is_none()
    }

    fn answer(&mut self, message: ToHost) -> Result<(), Error> {
        if self.is_waiting && self.is_connected() {
            return Err(Error::new("the host has not answered yet"));
        }
        self.line.send(message)?;
        self.is_waiting = true;
        Ok(())
    }

    fn take_in(&mut self, heard: Heard) -> Result<News<G>, Invalid> {
        Ok(match heard {
            Heard::Company => {
                self.seats = seats_for(&self.view, self.line.roster())?;
                News::Company
            }
            Heard::Notice(notice) => News::Notice(notice),
            Heard::Said(ToGuest::Begin(begin)) => self.begin_again(&begin)?,
            Heard::Said(ToGuest::Position(position)) => self.move_on(&position)?,
            Heard::Said(ToGuest::Refused(reason)) => {
                // A robot loses the move, so the next position is on its way.
                self.is_waiting &= self.line.is_robot;
                News::Refused(reason)
            }
            Heard::Said(ToGuest::Record(text)) => self.finish(&text)?,
            Heard::Said(ToGuest::Roster { .. } | ToGuest::Dismissed(_)) => News::Company,
        })
    }

    fn begin_again(&mut self, begin: &Begin) -> Result<News<G>, Invalid> {
        if begin.fixed::<G>()? != self.fixed {
            return Err(Invalid::new("the board has changed"));
        }
        self.view = begin.position.view::<G>(&self.fixed)?;
        self.moves = begin.position.moves;
        self.is_waiting = false;
        Ok(News::Changed)
    }

    fn move_on(&mut self, position: &Position) -> Result<News<G>, Invalid> {
        let before = std::mem::replace(&mut self.view, position.view::<G>(&self.fixed)?);
        let moves_before = std::mem::replace(&mut self.moves, position.moves);
        self.is_waiting &= self.moves == moves_before && self.is_on_turn();
        let is_next = moves_before.checked_add(1) == Some(self.moves);
        Ok(
            match before
                .turn()
                .zip(position.chosen::<G>()?)
                .filter(|_| is_next)
            {
                Some((seat, chosen)) => News::Moved(Box::new(PlayedMove {
                    seat,
                    before,
                    chosen,
                    incident: None,
                    thoughts: Thoughts::default(),
                })),
                None => News::Changed,
            },
        )
    }

    /// Plays the record through, so that a host cannot hand out another game than the one that was seen.
    fn finish(&mut self, text: &str) -> Result<News<G>, Invalid> {
        let game = unpack_record::<G>(text)?;
        let is_as_seen =
            game.view().fixed() == self.fixed && game.view().frame() == self.view.frame();
        if !is_as_seen || self.view.turn().is_some() {
            return Err(Invalid::new(
                "the record is not of the game that was played",
            ));
        }
        // Should this be lost, the host only waits a little longer.
        let _ = self.line.send(ToHost::Done);
        self.finished = Some(game);
        Ok(News::Changed)
    }
}

fn seats_for(view: &impl View, roster: &Roster) -> Result<Vec<Seat>, Invalid> {
    roster
        .seats()
        .filter(|seats| seats.len() == view.seats())
        .ok_or_else(|| Invalid::new("the seats do not fit the game"))
}

fn nonsense(problem: impl Display) -> String {
    format!("the host sent something impossible ({problem}); check that both have the latest Grab")
}

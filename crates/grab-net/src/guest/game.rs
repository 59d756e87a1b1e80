//! The guest's side of a running game.

use std::path::PathBuf;
use std::time::Duration;

use data_encoding::HEXLOWER;
use grab_game::{PlayerId, Seed, View};
use grab_host::Home;
use grab_match::{FaultKind, Match, Seat, Thoughts};
use grab_play::{MoveReport, Playable};

use super::error::GuestError;
use super::joining::{Joining, Update};
use crate::parts::{Fixed, unpack_record};
use crate::wire::{Begin, MessageError, Position, ToGuest, ToHost, encode};
use crate::{Chat, News, Place, Roster, secrets};

/// A running game as a guest sees it. See the [crate's front page](crate) for an example.
///
/// A lost connection is made again by itself. Dropping the guest leaves its seat to wait for it.
pub struct Guest<G: Playable> {
    joining: Joining,
    fixed: Fixed<G>,
    setup: Option<G::Setup>,
    view: G::View,
    seats: Vec<Seat>,
    moves: u64,
    /// How many games the room had played before this one.
    earlier_games: u32,
    /// Whether the guest's move is on its way, or the position is from an earlier connection.
    is_waiting: bool,
    finished: Option<Match<G>>,
}

impl<G: Playable> Guest<G> {
    /// Enters a game that has begun.
    ///
    /// # Errors
    /// If it has not, is another game than `G`, or is described in a way that breaks its rules.
    pub fn enter(mut joining: Joining) -> Result<Self, GuestError> {
        let begin = match joining.begin.take() {
            Some(begin) if joining.game() == Some(G::KIND) => begin,
            _ => return Err(GuestError::NotBegun(G::KIND)),
        };
        let fixed = begin.fixed::<G>()?;
        let view = begin.position.view::<G>(&fixed)?;
        let setup = begin.setup::<G>(&view)?;
        let seats = seats_for(&view, joining.roster())?;
        Ok(Self {
            earlier_games: joining.roster().score.games,
            joining,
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
        self.joining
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
        self.joining.reconnect.notify_one();
    }

    /// The seed for a robot in that seat, which is the one that it would get on the host's machine.
    pub fn robot_seed(&self) -> Option<Seed> {
        self.joining.robot_seed
    }

    /// Where in a home to keep notes on this game and seat. A watcher has no such place.
    pub fn notes_file(&self, home: &Home) -> Option<PathBuf> {
        let room = HEXLOWER.encode(&self.joining.room?);
        let seat = self.seat()?.index();
        let name = format!("{room}-{}-{seat}.ron", self.earlier_games);
        Some(secrets::folder(home).join("notes").join(name))
    }

    /// Who is connected and who is away.
    pub fn roster(&self) -> &Roster {
        self.joining.roster()
    }

    /// Whether the connection is up. While it is not, it is being tried.
    pub fn is_connected(&self) -> bool {
        self.joining.is_connected()
    }

    /// Whether the host is waiting for this guest's move.
    pub fn is_asked(&self) -> bool {
        self.is_connected() && !self.is_waiting && self.is_on_turn()
    }

    /// The whole game with its record, which comes a moment after the last move.
    pub fn finished(&self) -> Option<&Match<G>> {
        self.finished.as_ref()
    }

    /// Once the game is [`finished`](Self::finished), goes on over the same connection to wait for the next one.
    pub fn back_to_lobby(self) -> Joining {
        self.joining
    }

    /// What has been said since the guest joined.
    pub fn chat(&self) -> &Chat {
        self.joining.chat()
    }

    /// Says a line in the chat.
    ///
    /// # Errors
    /// As [`Joining::say`] does.
    pub fn say(&mut self, text: &str) -> Result<(), GuestError> {
        self.joining.say(text)
    }

    /// The next thing that happens, waiting up to `wait`.
    ///
    /// # Errors
    /// If the connection has been given up, now or earlier.
    pub fn step(&mut self, wait: Duration) -> Result<Option<News<G>>, GuestError> {
        if self.finished.is_some() {
            return Ok(None);
        }
        if let Some(warning) = self.joining.take_warning() {
            return Ok(Some(News::Warning(warning)));
        }
        let Some(update) = self.joining.next_update(wait)? else {
            return Ok(None);
        };
        if self.roster().score.games != self.earlier_games {
            return Err(self.joining.fail(GuestError::MissedTheEnd));
        }
        if !self.is_connected() {
            self.is_waiting = true;
        }
        self.take_update(update)
            .map(Some)
            .map_err(|problem| self.joining.fail(problem.into()))
    }

    /// Sends a move for the host to judge. It comes back as [`News::Moved`] or [`News::Refused`].
    ///
    /// # Errors
    /// If there is no connection, or the last move has not come back yet.
    pub fn play(&mut self, chosen: &G::Move) -> Result<(), GuestError> {
        self.answer(ToHost::Move {
            after: self.moves,
            chosen: encode(chosen),
        })
    }

    /// Tells the host that the guest's robot had a fault, and so loses its move.
    ///
    /// # Errors
    /// As [`play`](Self::play) does.
    pub fn forfeit(&mut self, kind: FaultKind) -> Result<(), GuestError> {
        self.answer(ToHost::Fault {
            after: self.moves,
            kind,
        })
    }

    /// Gives up, on turn or not.
    ///
    /// # Errors
    /// If there is no connection.
    pub fn resign(&mut self) -> Result<(), GuestError> {
        self.joining.send(ToHost::Resign)
    }

    fn is_on_turn(&self) -> bool {
        self.seat().is_some() && self.view.turn() == self.seat() && self.stand_in().is_none()
    }

    fn answer(&mut self, message: ToHost) -> Result<(), GuestError> {
        if self.is_waiting && self.is_connected() {
            return Err(GuestError::NotAnswered);
        }
        self.joining.send(message)?;
        self.is_waiting = true;
        Ok(())
    }

    fn take_update(&mut self, update: Update) -> Result<News<G>, MessageError> {
        Ok(match update {
            Update::Company => {
                self.seats = seats_for(&self.view, self.joining.roster())?;
                News::Company
            }
            Update::Notice(notice) => News::Notice(notice),
            Update::Said(ToGuest::Begin(begin)) => self.begin_again(&begin)?,
            Update::Said(ToGuest::Position(position)) => self.take_position(&position)?,
            Update::Said(ToGuest::Refused(reason)) => {
                // A person may try again. A robot loses the move, so it waits for the next position.
                if !self.joining.is_robot {
                    self.is_waiting = false;
                }
                News::Refused(reason)
            }
            Update::Said(ToGuest::Record(text)) => self.finish(&text)?,
            // The connection has dealt with the other kinds.
            Update::Said(_) => News::Company,
        })
    }

    fn begin_again(&mut self, begin: &Begin) -> Result<News<G>, MessageError> {
        if begin.fixed::<G>()? != self.fixed {
            return Err(MessageError::WrongBoard);
        }
        self.view = begin.position.view::<G>(&self.fixed)?;
        self.moves = begin.position.moves;
        self.is_waiting = false;
        Ok(News::Changed)
    }

    fn take_position(&mut self, position: &Position) -> Result<News<G>, MessageError> {
        let before = std::mem::replace(&mut self.view, position.view::<G>(&self.fixed)?);
        let moves_before = std::mem::replace(&mut self.moves, position.moves);
        if self.moves != moves_before || !self.is_on_turn() {
            self.is_waiting = false;
        }
        let is_next = moves_before.checked_add(1) == Some(self.moves);
        let chosen = position.chosen::<G>()?;
        if is_next
            && let Some(seat) = before.turn()
            && let Some(chosen) = chosen
        {
            return Ok(News::Moved(Box::new(MoveReport {
                seat,
                before,
                chosen,
                incident: None,
                thoughts: Thoughts::default(),
            })));
        }
        Ok(News::Changed)
    }

    /// Plays the record through, so that a host cannot hand out another game than the one that was seen.
    fn finish(&mut self, text: &str) -> Result<News<G>, MessageError> {
        let game = unpack_record::<G>(text)?;
        let is_as_seen =
            game.view().fixed() == self.fixed && game.view().frame() == self.view.frame();
        if !is_as_seen || self.view.turn().is_some() {
            return Err(MessageError::WrongRecord);
        }
        self.joining.finish_game();
        self.finished = Some(game);
        Ok(News::Changed)
    }
}

fn seats_for(view: &impl View, roster: &Roster) -> Result<Vec<Seat>, MessageError> {
    roster
        .seats()
        .filter(|seats| seats.len() == view.seats())
        .ok_or(MessageError::WrongSeats)
}

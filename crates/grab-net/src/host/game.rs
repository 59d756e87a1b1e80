//! The host's side of a running game: its seats, its autosave, and what every guest is told.

use std::collections::VecDeque;
use std::path::PathBuf;

use grab_game::{Control, Outcome, PlayerId, View};
use grab_host::{Entrant, Home, Runner};
use grab_match::{Incident, Match, Refusal, Seat};
use grab_play::platform::PlatformError;
use grab_play::{MoveReport, Playable, Table};

use super::autosave::{Autosave, Hosting, Owner, Unfinished};
use super::error::HostError;
use super::lobby::Lobby;
use super::outbox::Encoded;
use super::reasons::{Dismissal, RECORD_MIB};
use super::room::{Holder, Room};
use super::wake::SharedWake;
use crate::code::Key;
use crate::wire::{Begin, Position, ToGuest};
use crate::{Address, ChatLine, GuestId, News, limits};

/// A running game with guests. See the [crate's front page](crate) for an example.
///
/// Nothing happens by itself but that connections are kept alive: call [`step`](Self::step) whenever the lobby's `wake`
/// is called, or leave that to a [`BackgroundHost`](crate::BackgroundHost). Dropping it leaves the game [`Unfinished`],
/// and its guests waiting.
pub struct Host<G: Playable> {
    pub(super) table: Table<G>,
    runner: Runner,
    pub(super) room: Room,
    pub(super) autosave: Option<Autosave>,
    is_saved: bool,
    /// Whether this machine could not run a robot, and no robot has moved since.
    pub(super) is_held_up: bool,
    pub(super) news: VecDeque<News<G>>,
    /// The message with the finished record, once it has been needed.
    record: Option<Encoded>,
    pub(super) wake: SharedWake,
}

impl<G: Playable> Host<G> {
    /// Starts a match whose seats are the lobby's [`Roster::seats`](crate::Roster::seats). `robots` has an entry for
    /// each seat, which counts where the seat is on this machine. The game is saved in `home`, with a `label` by which
    /// to know it among the [`Unfinished`].
    ///
    /// # Panics
    /// If the match is of another game or has another number of seats than the lobby.
    pub fn start(
        lobby: Lobby,
        game: Match<G>,
        robots: Vec<Option<Entrant>>,
        runner: &Runner,
        home: &Home,
        label: &str,
    ) -> Self {
        let Lobby { file, room, wake } = lobby;
        assert!(
            room.game == G::KIND && room.holders.len() == game.seats().len(),
            "the match must be the lobby's"
        );
        let mut hosting = Hosting::new(
            room.id,
            G::KIND,
            &room.socket().into(),
            room.code().clone(),
            label,
        );
        hosting.scorebook = room.scorebook.clone();
        let host = Self::new(
            room,
            game,
            robots,
            runner,
            Autosave::new(home, hosting),
            wake,
        );
        // Only now does the autosave have the code.
        drop(file);
        host
    }

    /// Goes on with a game, listening at `address`. Its guests' seats are kept for them, and `robot` is asked for the
    /// robot of each other seat that has one.
    ///
    /// # Errors
    /// If the autosave is damaged or in use, `robot` fails, or the address cannot be listened on.
    pub fn resume(
        saved: &Unfinished,
        address: &Address,
        mut robot: impl FnMut(PlayerId, &Seat) -> Result<Entrant, PlatformError>,
        runner: &Runner,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self, HostError> {
        let (game, mut autosave) = saved.open::<G>()?;
        let mut holders = Vec::new();
        let mut robots = Vec::new();
        for (place, seat) in PlayerId::all(game.seats().len()).zip(game.seats()) {
            let owner = saved
                .hosting
                .owners
                .iter()
                .find(|owner| owner.place == place);
            if owner.is_none() && seat.control == Control::Robot {
                robots.push(Some(robot(place, seat).map_err(HostError::NoRobot)?));
            } else {
                robots.push(None);
            }
            holders.push(match owner {
                Some(owner) => Holder::Guest {
                    key: owner.key,
                    seat: owner.seat.clone(),
                    stand_in: None,
                },
                None => Holder::Host(seat.clone()),
            });
        }
        let wake = SharedWake::new(wake);
        let mut room = Room::open(
            address,
            saved.hosting.id,
            saved.code().clone(),
            G::KIND,
            &wake,
        )?;
        room.holders = holders;
        room.scorebook = saved.hosting.scorebook.clone();
        autosave.set_address(&room.socket().into());
        Ok(Self::new(room, game, robots, runner, autosave, wake))
    }

    fn new(
        mut room: Room,
        game: Match<G>,
        robots: Vec<Option<Entrant>>,
        runner: &Runner,
        autosave: Autosave,
        wake: SharedWake,
    ) -> Self {
        room.proposal = None;
        room.served.clear();
        for connection in room.guests.values_mut() {
            connection.is_at_game = true;
        }
        room.robot_seeds = PlayerId::all(game.seats().len())
            .map(|seat| game.robot_seed(seat))
            .collect();
        let robots = robots.into_iter().zip(&room.holders);
        let robots = robots
            .map(|(robot, holder)| match holder {
                Holder::Host(_) => robot,
                Holder::Open | Holder::Guest { .. } => None,
            })
            .collect();
        let table = grab_host::set_table(game, robots, runner, wake.callback());
        let mut host = Self {
            table,
            runner: runner.clone(),
            room,
            autosave: Some(autosave),
            is_saved: true,
            is_held_up: false,
            news: VecDeque::new(),
            record: None,
            wake,
        };
        host.note_owners();
        host.save();
        host.room.announce();
        host.room
            .tell_all(&ToGuest::Begin(Begin::of(host.table.game())));
        host
    }

    /// The match and this machine's robots.
    pub fn table(&self) -> &Table<G> {
        &self.table
    }

    /// The address, the code and who is here.
    pub fn room(&self) -> &Room {
        &self.room
    }

    /// Says a line in the chat, under this name.
    pub fn say(&mut self, name: &str, text: &str) {
        self.room.say(ChatLine::new(name, true, text));
    }

    /// Whether the autosave has all that has happened.
    pub fn is_saved(&self) -> bool {
        self.is_saved
    }

    /// Where to keep notes on this game. That file is deleted with the autosave, and a closed host has none.
    pub fn notes_file(&self) -> Option<PathBuf> {
        self.autosave.as_ref().map(Autosave::notes_file)
    }

    /// Whether a person at this machine plays a seat.
    pub fn is_local(&self, seat: PlayerId) -> bool {
        matches!(self.room.holders.get(seat.index()), Some(Holder::Host(_)))
            && !self.table.has_robot(seat)
    }

    /// The guest's seat that the game is waiting for, if it is waiting for one.
    pub fn awaited(&self) -> Option<PlayerId> {
        let is_a_guests =
            |seat: &PlayerId| matches!(self.room.holders[seat.index()], Holder::Guest { .. });
        self.table
            .view()
            .turn()
            .filter(is_a_guests)
            .filter(|&seat| !self.table.has_robot(seat))
    }

    /// Plays a move for a person at this machine. It comes back as [`News`].
    ///
    /// # Errors
    /// If it is illegal or out of turn, or the seat is not [local](Self::is_local).
    pub fn play(&mut self, seat: PlayerId, chosen: G::Move) -> Result<(), HostError> {
        self.check_local(seat)?;
        let played = self.table.play(seat, chosen).map_err(HostError::refused)?;
        self.publish(Some(played));
        Ok(())
    }

    /// Gives up for a person at this machine.
    ///
    /// # Errors
    /// If the game is over, or the seat is not [local](Self::is_local).
    pub fn resign(&mut self, seat: PlayerId) -> Result<(), HostError> {
        self.check_local(seat)?;
        self.table.resign(seat).map_err(HostError::refused)?;
        self.publish(None);
        Ok(())
    }

    /// Gives a seat to a robot on this machine. A guest's seat is only lent: a guest that is connected watches from
    /// then on, and the guest takes the seat back by connecting again.
    ///
    /// # Errors
    /// If there is no such seat or the game is over.
    pub fn give_to_robot(&mut self, seat: PlayerId, robot: Entrant) -> Result<(), HostError> {
        let sitter = robot.seat();
        self.hand_over(seat, sitter.clone(), Some(robot))?;
        match &mut self.room.holders[seat.index()] {
            Holder::Guest { stand_in, .. } => *stand_in = Some(sitter),
            holder => *holder = Holder::Host(sitter),
        }
        self.room.announce();
        self.publish(None);
        Ok(())
    }

    /// Gives a seat for good to a watcher who would play, such as its owner on another machine.
    ///
    /// # Errors
    /// If there is no such seat or watcher, or the game is over.
    pub fn give_to_guest(&mut self, seat: PlayerId, guest: GuestId) -> Result<(), HostError> {
        let watcher = self
            .room
            .unseated()
            .find(|&(id, connection)| id == guest && connection.would_play());
        let (_, connection) = watcher.ok_or(HostError::NotWaiting)?;
        let sitter = connection.seat.clone();
        let holder = Holder::guest(connection);
        self.hand_over(seat, sitter, None)?;
        self.room.holders[seat.index()] = holder;
        self.note_owners();
        self.save();
        self.room.announce();
        self.publish(None);
        Ok(())
    }

    /// Whether the game is over, and every watcher and every guest who owns a seat has the record.
    pub fn is_delivered(&self) -> bool {
        let mut connections = self.room.guests.values();
        self.is_over() && connections.all(|it| it.unconfirmed == 0) && self.owed().is_empty()
    }

    /// The keys of the seats' owners who have not confirmed the record.
    fn owed(&self) -> Vec<Key> {
        let mut keys = Vec::new();
        for holder in &self.room.holders {
            if let Holder::Guest { key, .. } = holder
                && !self.room.served.contains(key)
            {
                keys.push(*key);
            }
        }
        keys
    }

    /// Stops listening, and deletes the autosave if the game is over. Keep the record elsewhere first.
    ///
    /// # Errors
    /// If the autosave cannot be deleted.
    pub fn close(&mut self) -> Result<(), HostError> {
        let autosave = self.autosave.take();
        if autosave.is_some() && self.is_over() {
            self.room.say_goodbye();
        }
        self.room.hang_up();
        match autosave {
            Some(autosave) if self.is_over() => autosave.discard(),
            _ => Ok(()),
        }
    }

    /// Counts the finished game in the score, deletes its autosave, and opens the lobby again with the same code and
    /// the same guests, each of them one seat further up. Keep the record elsewhere first.
    ///
    /// A player who missed the end is still sent the record on coming back, until the next game is over too. With the
    /// lobby comes whether the autosave could be deleted.
    ///
    /// # Panics
    /// If the game is not over.
    pub fn reopen(mut self) -> (Lobby, Result<(), HostError>) {
        let outcome = self.table.view().outcome().expect("the game is over");
        let winner = outcome.winner();
        self.room.missed.clear();
        if let Some(record) = self.sendable_record() {
            let begin = Encoded::new(&ToGuest::Begin(Begin::of(self.table.game())));
            for key in self.owed() {
                let roster = Encoded::new(&self.room.roster_for(&key));
                let messages = [roster, begin.clone(), record.clone()];
                self.room.missed.insert(key, messages);
            }
        }
        let seats = Vec::from_iter(self.room.holders.iter().filter_map(Holder::contestant));
        self.room.scorebook.add(&seats, winner);
        let deleted = self.autosave.take().map_or(Ok(()), Autosave::discard);
        (Lobby::after_game(self.room, self.wake), deleted)
    }

    /// Lets the robots go, as [`Table::finish`] does.
    pub fn finish(self) -> (Match<G>, Vec<Incident<G::Move>>) {
        self.table.finish()
    }

    pub(super) fn is_over(&self) -> bool {
        self.table.view().turn().is_none()
    }

    fn check_local(&self, seat: PlayerId) -> Result<(), HostError> {
        if self.is_local(seat) {
            Ok(())
        } else {
            Err(HostError::NotLocal)
        }
    }

    pub(super) fn hand_over(
        &mut self,
        seat: PlayerId,
        to: Seat,
        robot: Option<Entrant>,
    ) -> Result<(), HostError> {
        if self.is_over() {
            return Err(HostError::refused(Refusal::<G::Illegal>::Over));
        }
        let seed = self.table.game().robot_seed(seat);
        let robot = robot.map(|entrant| grab_host::launch(entrant, seat, seed, &self.runner));
        self.table
            .hand_over(seat, to, robot)
            .map_err(HostError::refused)
    }

    /// Saves an event, and only then tells everyone of it.
    pub(super) fn publish(&mut self, played: Option<MoveReport<G>>) {
        let position = Position::of(
            self.table.game(),
            played.as_ref().map(|played| &played.chosen),
        );
        self.news.push_back(match played {
            Some(played) => News::Moved(Box::new(played)),
            None => News::Changed,
        });
        self.save();
        self.room.tell_all(&ToGuest::Position(position));
        if self.is_over() {
            self.send_record(self.room.guests.keys().copied().collect());
        }
    }

    /// Sends the finished game to these guests. If they could not take it in, they are told so and let go.
    pub(super) fn send_record(&mut self, guests: Vec<GuestId>) {
        if guests.is_empty() {
            return;
        }
        if let Some(record) = self.sendable_record() {
            for id in guests {
                if let Some(connection) = self.room.guests.get_mut(&id) {
                    connection.outbox.post(record.clone());
                    connection.unconfirmed += 1;
                }
            }
            return;
        }
        let game = self.table.game();
        let winner = game.view().outcome().and_then(Outcome::winner);
        let reason = Dismissal::RecordTooLarge {
            winner: winner.map(|seat| game.seats()[seat.index()].name.clone()),
        };
        for id in guests {
            if let Some(connection) = self.room.dismiss(id, &reason) {
                self.room.note_served(connection.key);
            }
        }
        self.news.push_back(News::Warning(format!(
"The record is over {RECORD_MIB} MiB, which is too large to send. Give the guests its file if they want it."
)));
    }

    /// The message with the finished game, unless it is too large for a guest.
    fn sendable_record(&mut self) -> Option<Encoded> {
        let record = self.table.game().record();
        let message = self
            .record
            .get_or_insert_with(|| Encoded::new(&ToGuest::Record(record.to_ron())));
        (message.bytes.len() <= limits::HOST_MESSAGE).then(|| message.clone())
    }

    /// Tells the autosave which guest owns which seat.
    fn note_owners(&mut self) {
        let owner = |(place, holder): (PlayerId, &Holder)| match holder {
            Holder::Guest { key, seat, .. } => Some(Owner {
                place,
                key: *key,
                seat: seat.clone(),
            }),
            Holder::Open | Holder::Host(_) => None,
        };
        let holders = PlayerId::all(self.room.holders.len()).zip(&self.room.holders);
        if let Some(autosave) = &mut self.autosave {
            autosave.set_owners(holders.filter_map(owner).collect());
        }
    }

    /// Brings the autosave up to date. A failure is reported once, and the game goes on.
    pub(super) fn save(&mut self) {
        let saved = self
            .autosave
            .as_mut()
            .map_or(Ok(()), |autosave| autosave.save(self.table.game().record()));
        let was_saved = std::mem::replace(&mut self.is_saved, saved.is_ok());
        if was_saved && let Err(error) = saved {
            self.news.push_back(News::Warning(format!(
                "The game is not saved, and each move tries again: {error}."
            )));
        }
    }
}

//! The machine that holds the game and judges every move.

mod autosave;
mod background;
mod guests;
mod lobby;
mod outbox;
mod pace;
mod room;
mod saved_lobby;
mod server;
mod wake;

use std::collections::VecDeque;
use std::time::Duration;

use grab_game::{Control, PlayerId, View};
use grab_host::{Entrant, Error, Home, Result, Runner};
use grab_match::{FaultKind, Incident, Match, Seat};
use grab_play::{Playable, PlayedMove, Table};

pub use self::autosave::Unfinished;
use self::autosave::{Autosave, Notes, Owner};
pub use self::background::{BackgroundHost, BackgroundLobby};
pub use self::lobby::Lobby;
use self::room::Holder;
pub use self::room::Room;
use self::wake::SharedWake;
use crate::code::Key;
use crate::wire::{Begin, Position, ToGuest};
use crate::{Address, GuestId, News};

/// A running game with guests. See the [crate's front page](crate) for an example.
///
/// Nothing happens by itself but that connections are kept alive: call [`step`](Self::step) whenever the lobby's `wake`
/// is called, or leave that to a [`BackgroundHost`]. Dropping it leaves the game [`Unfinished`], and its guests waiting.
pub struct Host<G: Playable> {
    table: Table<G>,
    runner: Runner,
    room: Room,
    autosave: Option<Autosave>,
    is_saved: bool,
    /// Whether this machine could not run a robot, and no robot has moved since.
    is_held_up: bool,
    news: VecDeque<News<G>>,
    /// The seats' owners who have the finished record.
    served: Vec<Key>,
    wake: SharedWake,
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
        let notes = Notes::new(
            room.id,
            G::KIND,
            &room.socket().into(),
            room.code().clone(),
            label,
        );
        let host = Self::new(room, game, robots, runner, Autosave::new(home, notes), wake);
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
        mut robot: impl FnMut(PlayerId, &Seat) -> Result<Entrant>,
        runner: &Runner,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self> {
        let (game, mut autosave) = saved.open::<G>()?;
        let mut holders = Vec::new();
        let mut robots = Vec::new();
        for (place, seat) in PlayerId::all(game.seats().len()).zip(game.seats()) {
            let owner = saved.notes.owners.iter().find(|owner| owner.place == place);
            robots.push(
                (owner.is_none() && seat.control == Control::Robot)
                    .then(|| robot(place, seat))
                    .transpose()?,
            );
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
            saved.notes.id,
            saved.code().clone(),
            G::KIND,
            &wake,
        )?;
        room.holders = holders;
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
        room.robot_seeds = PlayerId::all(game.seats().len())
            .map(|seat| game.robot_seed(seat))
            .collect();
        let robots = robots.into_iter().zip(&room.holders);
        let robots = robots
            .map(|(robot, holder)| robot.filter(|_| matches!(holder, Holder::Host(_))))
            .collect();
        let table = grab_host::set_table(game, robots, runner, wake.callback());
        let (news, served) = Default::default();
        let mut host = Self {
            table,
            runner: runner.clone(),
            room,
            autosave: Some(autosave),
            is_saved: true,
            is_held_up: false,
            news,
            served,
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

    /// Whether the autosave has all that has happened.
    pub fn is_saved(&self) -> bool {
        self.is_saved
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

    /// The next thing that has happened, without waiting and without letting this machine's robots move.
    pub fn poll(&mut self) -> Option<News<G>> {
        self.listen(Duration::ZERO)
    }

    /// The next thing that happens, waiting up to `wait` for whoever is on turn.
    pub fn step(&mut self, wait: Duration) -> Option<News<G>> {
        if !self.table.robot_on_turn() {
            return self.listen(wait);
        }
        if let Some(news) = self.poll() {
            return Some(news);
        }
        match self.table.step(wait) {
            Ok(played) => {
                self.publish(Some(played?));
                self.is_held_up = false;
            }
            Err(trouble) if !self.is_held_up => {
                self.is_held_up = true;
                self.news.push_back(News::Warning(format!(
                    "The game waits, and the robot is tried again: {trouble}."
                )));
            }
            Err(_) => return self.listen(wait),
        }
        self.news.pop_front()
    }

    /// Plays a move for a person at this machine. It comes back as [`News`].
    ///
    /// # Errors
    /// If it is illegal or out of turn, or the seat is not [local](Self::is_local).
    pub fn play(&mut self, seat: PlayerId, chosen: G::Move) -> Result<()> {
        self.check_local(seat)?;
        let played = self.table.play(seat, chosen).map_err(Error::new)?;
        self.publish(Some(played));
        Ok(())
    }

    /// Gives up for a person at this machine.
    ///
    /// # Errors
    /// If the game is over, or the seat is not [local](Self::is_local).
    pub fn resign(&mut self, seat: PlayerId) -> Result<()> {
        self.check_local(seat)?;
        self.table.resign(seat).map_err(Error::new)?;
        self.publish(None);
        Ok(())
    }

    /// Gives a seat to a robot on this machine. A guest's seat is only lent: a guest that is connected watches from
    /// then on, and the guest takes the seat back by connecting again.
    ///
    /// # Errors
    /// If there is no such seat or the game is over.
    pub fn give_to_robot(&mut self, seat: PlayerId, robot: Entrant) -> Result<()> {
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
    pub fn give_to_guest(&mut self, seat: PlayerId, guest: GuestId) -> Result<()> {
        let watcher = self
            .room
            .unseated()
            .find(|&(id, visitor)| id == guest && visitor.would_play());
        let (_, visitor) =
            watcher.ok_or_else(|| Error::new("that guest is not waiting for a seat"))?;
        let sitter = visitor.seat.clone();
        let holder = Holder::guest(visitor);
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
        let is_owed =
            |it: &Holder| matches!(it, Holder::Guest { key, .. } if !self.served.contains(key));
        self.is_over() && self.room.guests.is_empty() && !self.room.holders.iter().any(is_owed)
    }

    /// Stops listening, and deletes the autosave if the game is over. Keep the record elsewhere first.
    ///
    /// # Errors
    /// If the autosave cannot be deleted.
    pub fn close(&mut self) -> Result<()> {
        self.room.hang_up();
        self.autosave
            .take()
            .filter(|_| self.is_over())
            .map_or(Ok(()), Autosave::discard)
    }

    /// Lets the robots go, as [`Table::finish`] does.
    pub fn finish(self) -> (Match<G>, Vec<Incident<G::Move>>) {
        self.table.finish()
    }

    fn is_over(&self) -> bool {
        self.table.view().turn().is_none()
    }

    fn check_local(&self, seat: PlayerId) -> Result<()> {
        if self.is_local(seat) {
            Ok(())
        } else {
            Err(Error::new("that seat is not played at this machine"))
        }
    }

    fn hand_over(&mut self, seat: PlayerId, to: Seat, robot: Option<Entrant>) -> Result<()> {
        if self.is_over() {
            return Err(Error::new("the game is over"));
        }
        let seed = self.table.game().robot_seed(seat);
        let robot = robot.map(|entrant| grab_host::launch(entrant, seat, seed, &self.runner));
        self.table.hand_over(seat, to, robot).map_err(Error::new)
    }

    fn listen(&mut self, mut wait: Duration) -> Option<News<G>> {
        while self.news.is_empty() {
            match self.play_unasked() {
                Some(played) => self.publish(Some(played)),
                None => {
                    let heard = self.room.hear(std::mem::take(&mut wait))?;
                    self.deal_with(heard);
                }
            }
        }
        self.news.pop_front()
    }

    /// Plays for a guest on turn who has no choice, as the table does for its own robots.
    fn play_unasked(&mut self) -> Option<PlayedMove<G>> {
        let seat = self.awaited()?;
        if self.table.game().is_benched(seat) {
            return self.table.forfeit(seat, FaultKind::Benched).ok();
        }
        self.table
            .play(seat, G::forced_move(self.table.view())?)
            .ok()
    }

    /// Saves an event, and only then tells everyone of it.
    fn publish(&mut self, played: Option<PlayedMove<G>>) {
        let position = Position::of(
            self.table.game(),
            played.as_ref().map(|played| &played.chosen),
        );
        self.news
            .push_back(played.map_or(News::Changed, |played| News::Moved(Box::new(played))));
        self.save();
        self.room.tell_all(&ToGuest::Position(position));
        if self.is_over() {
            self.send_record(self.room.guests.keys().copied().collect());
        }
    }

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

    /// A failure is reported once, and the game goes on.
    fn save(&mut self) {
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

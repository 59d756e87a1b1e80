//! The host's side before the game: guests come, and are given seats.

use std::sync::Arc;
use std::time::Duration;

use grab_game::{MAX_PLAYERS, PlayerId};
use grab_host::{GameKind, Result, Seat};

use super::room::{Heard, Holder, Room};
use crate::code::random;
use crate::link::Wake;
use crate::{Address, Code, GuestId};

/// A game that is gathering its players. It listens from [`open`](Self::open) until it is dropped, or until the
/// [`Host`](crate::Host) that it becomes is. See the [crate's front page](crate) for an example.
///
/// A guest who wants to play gets the first open seat, and one who leaves before the start frees it.
pub struct Lobby {
    pub(super) room: Room,
    pub(super) wake: Wake,
}

impl Lobby {
    /// Starts listening. `seats` has an entry for each seat: who plays it on this machine, or `None` to leave it open.
    /// `wake` is called from another thread whenever there is something to take in.
    ///
    /// # Errors
    /// If the address cannot be listened on.
    pub fn open(
        address: &Address,
        code: Code,
        game: GameKind,
        seats: Vec<Option<Seat>>,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self> {
        let wake: Wake = Arc::new(wake);
        let mut room = Room::open(address, random()?, code, game, Arc::clone(&wake))?;
        room.holders = seats
            .into_iter()
            .take(MAX_PLAYERS)
            .map(|it| it.map_or(Holder::Open, Holder::Host))
            .collect();
        room.announce();
        Ok(Self { room, wake })
    }

    /// The address, the code and who is here.
    pub fn room(&self) -> &Room {
        &self.room
    }

    /// Takes in what has happened, waiting up to `wait`, and returns a sentence about it.
    pub fn step(&mut self, mut wait: Duration) -> Option<String> {
        loop {
            match self.room.hear(std::mem::take(&mut wait))? {
                Heard::Came(id) => {
                    self.settle(|guest| guest == id);
                    return Some(self.room.introduce(id));
                }
                Heard::Went(visitor, notice) => {
                    self.free(self.room.seat_of(&visitor.key));
                    return Some(notice);
                }
                Heard::Notice(notice) => return Some(notice),
                Heard::Said(..) => {}
            }
        }
    }

    /// Gives a seat to someone on this machine, or with `None` opens it. A guest who had it goes on as a watcher.
    pub fn set_seat(&mut self, seat: PlayerId, sitter: Option<Seat>) {
        let waiting = Vec::from_iter(self.room.unseated().map(|(id, _)| id));
        if let Some(holder) = self.room.holders.get_mut(seat.index()) {
            *holder = sitter.map_or(Holder::Open, Holder::Host);
        }
        self.settle(|guest| waiting.contains(&guest));
    }

    /// Gives a seat to a guest who would play. If it has one already, the two seats change places.
    pub fn seat_guest(&mut self, seat: PlayerId, guest: GuestId) {
        let visitor = self
            .room
            .guests
            .get(&guest)
            .filter(|it| it.would_play() && seat.index() < self.room.holders.len());
        match visitor.map(|visitor| (self.room.seat_of(&visitor.key), Holder::guest(visitor))) {
            Some((Some(own), _)) => self.room.holders.swap(own.index(), seat.index()),
            Some((None, holder)) => self.room.holders[seat.index()] = holder,
            None => {}
        }
        self.room.announce();
    }

    /// Sends a guest away. It can come back as long as it has the code.
    pub fn dismiss(&mut self, guest: GuestId) {
        let visitor = self
            .room
            .dismiss(guest, "it has removed you from the lobby");
        self.free(visitor.and_then(|visitor| self.room.seat_of(&visitor.key)));
    }

    fn free(&mut self, seat: Option<PlayerId>) {
        match seat {
            Some(seat) => self.set_seat(seat, None),
            None => self.room.announce(),
        }
    }

    /// Gives the open seats to those of these guests who are waiting for one, and tells everyone.
    fn settle(&mut self, is_offered: impl Fn(GuestId) -> bool) {
        let waiting = self
            .room
            .unseated()
            .filter(|&(id, visitor)| visitor.would_play() && is_offered(id));
        let waiting = Vec::from_iter(waiting.map(|(_, visitor)| Holder::guest(visitor)));
        let open = self
            .room
            .holders
            .iter_mut()
            .filter(|holder| matches!(holder, Holder::Open));
        open.zip(waiting).for_each(|(seat, guest)| *seat = guest);
        self.room.announce();
    }
}

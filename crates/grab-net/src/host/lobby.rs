//! The host's side before the game: guests come, and are given seats.

use std::time::Duration;

use grab_game::{MAX_PLAYERS, PlayerId};
use grab_host::Home;
use grab_match::Seat;
use grab_play::GameKind;

use super::error::HostError;
use super::reasons::Dismissal;
use super::room::{Holder, Room, RoomEvent};
use super::saved_lobby::{LobbyFile, SavedLobby};
use super::wake::SharedWake;
use crate::system::random;
use crate::{Address, Code, GuestId};

/// A game that is gathering its players. It listens from [`open`](Self::open) until it is dropped, or until the
/// [`Host`](crate::Host) that it becomes is. See the [crate's front page](crate) for an example.
///
/// A guest who wants to play gets the first open seat, and one who leaves before the start frees it.
pub struct Lobby {
    // Declared first, so that the file is gone before another lobby can have the port.
    pub(super) file: Option<LobbyFile>,
    pub(super) room: Room,
    pub(super) wake: SharedWake,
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
    ) -> Result<Self, HostError> {
        let wake = SharedWake::new(wake);
        let mut room = Room::open(address, random()?, code, game, &wake)?;
        room.holders = seats
            .into_iter()
            .take(MAX_PLAYERS)
            .map(|it| it.map_or(Holder::Open, Holder::Host))
            .collect();
        room.announce();
        Ok(Self {
            file: None,
            room,
            wake,
        })
    }

    /// As [`open`](Self::open), but with the port and the code of a lobby that was [saved](Self::save) under `label` and
    /// never closed, if there is one that fits `address` and `code`. Failing both, a code is drawn.
    ///
    /// # Errors
    /// If the address cannot be listened on.
    pub fn open_or_restore(
        address: &Address,
        code: Option<Code>,
        game: GameKind,
        seats: Vec<Option<Seat>>,
        wake: impl Fn() + Clone + Send + Sync + 'static,
        home: &Home,
        label: &str,
    ) -> Result<Self, HostError> {
        for saved in SavedLobby::find(home, label, address) {
            let fits = match &code {
                Some(code) => *code == saved.code,
                // Whoever leaves the code to Grab must get a safe one.
                None => saved.code.is_strong(),
            };
            let address = address.with_port(saved.port);
            // If the port is taken, that lobby may well be open still.
            if fits
                && let Ok(lobby) =
                    Self::open(&address, saved.code, game, seats.clone(), wake.clone())
            {
                return Ok(lobby);
            }
        }
        let code = match code {
            Some(code) => code,
            None => Code::draw()?,
        };
        Self::open(address, code, game, seats, wake)
    }

    /// Keeps the port and the code in `home` until the lobby is dropped or its game starts, in case this process is
    /// killed before that.
    ///
    /// # Errors
    /// If they cannot be written. The lobby stays open.
    pub fn save(&mut self, home: &Home, label: &str) -> Result<(), HostError> {
        self.file = None;
        let saved = SavedLobby::new(label, self.room.socket().port(), self.room.code().clone());
        self.file = Some(saved.write(home)?);
        Ok(())
    }

    /// Deletes what lobbies with this label have left at the ports that `address` allows.
    pub fn forget(home: &Home, label: &str, address: &Address) {
        for saved in SavedLobby::find(home, label, address) {
            saved.forget(home);
        }
    }

    /// The address, the code and who is here.
    pub fn room(&self) -> &Room {
        &self.room
    }

    /// Takes in what has happened, waiting up to `wait`, and returns a sentence about it.
    pub fn step(&mut self, mut wait: Duration) -> Option<String> {
        loop {
            match self.room.next_event(std::mem::take(&mut wait))? {
                RoomEvent::Came(id) => {
                    self.fill_open_seats(|guest| guest == id);
                    return Some(self.room.introduce(id));
                }
                RoomEvent::Went(connection, notice) => {
                    self.free(self.room.seat_of(&connection.key));
                    return Some(notice);
                }
                RoomEvent::Notice(notice) => return Some(notice),
                RoomEvent::Said(..) => {}
            }
        }
    }

    /// Gives a seat to someone on this machine, or with `None` opens it. A guest who had it goes on as a watcher.
    pub fn set_seat(&mut self, seat: PlayerId, sitter: Option<Seat>) {
        let waiting = Vec::from_iter(self.room.unseated().map(|(id, _)| id));
        if let Some(holder) = self.room.holders.get_mut(seat.index()) {
            *holder = sitter.map_or(Holder::Open, Holder::Host);
        }
        self.fill_open_seats(|guest| waiting.contains(&guest));
    }

    /// Gives a seat to a guest who would play. If it has one already, the two seats change places.
    pub fn seat_guest(&mut self, seat: PlayerId, guest: GuestId) {
        if let Some(connection) = self.room.guests.get(&guest)
            && connection.would_play()
            && seat.index() < self.room.holders.len()
        {
            match self.room.seat_of(&connection.key) {
                Some(own) => self.room.holders.swap(own.index(), seat.index()),
                None => self.room.holders[seat.index()] = Holder::guest(connection),
            }
        }
        self.room.announce();
    }

    /// Sends a guest away. It can come back as long as it has the code.
    pub fn dismiss(&mut self, guest: GuestId) {
        let connection = self.room.dismiss(guest, &Dismissal::Removed);
        self.free(connection.and_then(|connection| self.room.seat_of(&connection.key)));
    }

    fn free(&mut self, seat: Option<PlayerId>) {
        match seat {
            Some(seat) => self.set_seat(seat, None),
            None => self.room.announce(),
        }
    }

    /// Gives the open seats to those of these guests who are waiting for one, and tells everyone.
    fn fill_open_seats(&mut self, is_offered: impl Fn(GuestId) -> bool) {
        let waiting = self
            .room
            .unseated()
            .filter(|&(id, connection)| connection.would_play() && is_offered(id));
        let waiting = Vec::from_iter(waiting.map(|(_, connection)| Holder::guest(connection)));
        let open = self
            .room
            .holders
            .iter_mut()
            .filter(|holder| matches!(holder, Holder::Open));
        for (seat, guest) in open.zip(waiting) {
            *seat = guest;
        }
        self.room.announce();
    }
}

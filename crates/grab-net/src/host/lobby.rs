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
use super::seating;
use super::wake::SharedWake;
use crate::system::random;
use crate::wire::ToGuest;
use crate::{Address, ChatLine, Code, GuestId, Proposal};

/// A game that is gathering its players. It listens from [`open`](Self::open) until it is dropped, or until the
/// [`Host`](crate::Host) that it becomes is. After the game, that [becomes a lobby again](crate::Host::reopen). See the [crate's front page](crate) for an example.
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

    /// The lobby for a rematch. The seats of those who have gone are open, and everyone moves one seat up.
    pub(super) fn after_game(mut room: Room, wake: SharedWake) -> Self {
        let carried_over = |holder: &Holder| match holder {
            Holder::Guest { key, .. } => match room.connection_of(key) {
                Some(id) => Holder::guest(&room.guests[&id]),
                None => Holder::Open,
            },
            own => own.clone(),
        };
        room.holders = room.holders.iter().map(carried_over).collect();
        room.holders.rotate_left(1);
        room.robot_seeds.clear();
        room.announce();
        Self {
            file: None,
            room,
            wake,
        }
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

    /// Takes in what has happened, waiting up to `wait`, and returns a sentence about it unless it was only talk.
    pub fn step(&mut self, mut wait: Duration) -> Option<String> {
        loop {
            match self.room.next_event(std::mem::take(&mut wait))? {
                RoomEvent::Came(id) => {
                    self.fill_open_seats(|guest| guest == id);
                    if let Some(proposal) = &self.room.proposal {
                        self.room.tell(id, &message_with(proposal));
                    }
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

    /// Says a line in the chat, under this name.
    pub fn say(&mut self, name: &str, text: &str) {
        self.room.say(ChatLine::new(name, true, text));
    }

    /// Shows everyone, now and later, the rules and the board of the game that is to be played.
    pub fn propose(&mut self, proposal: Proposal) {
        self.room.tell_all(&message_with(&proposal));
        self.room.proposal = Some(proposal);
    }

    /// Changes to another game with so many seats, as [`resize`](Self::resize) does, but with none of the old game's
    /// robots. A guest who cannot play it is sent away.
    pub fn set_game(&mut self, game: GameKind, seats: usize, robot: impl Fn(usize) -> Seat) {
        self.room.game = game;
        self.room.proposal = None;
        let guests = self.room.guests.iter();
        let misfits = guests.filter(|(_, connection)| connection.wants_other_game(game));
        for id in Vec::from_iter(misfits.map(|(&id, _)| id)) {
            if let Some(connection) = self.room.dismiss(id, &Dismissal::OtherGame(game))
                && let Some(seat) = self.room.seat_of(&connection.key)
            {
                self.room.holders[seat.index()] = Holder::Open;
            }
        }
        self.room.holders.retain(|it| !seating::is_robot_here(it));
        self.resize(seats, robot);
    }

    /// Changes the number of seats. New ones go to guests who are waiting, and then to `robot`, which is told how many
    /// robots there are before it. Robots are the first to lose their seats, and the people at this machine the last.
    pub fn resize(&mut self, seats: usize, robot: impl Fn(usize) -> Seat) {
        let waiting = self.room.unseated().filter(|(_, it)| it.would_play());
        let waiting = waiting.map(|(_, it)| Holder::guest(it)).collect();
        let seats = seats.min(MAX_PLAYERS);
        seating::shrink(&mut self.room.holders, seats);
        seating::grow(&mut self.room.holders, seats, waiting, robot);
        self.room.announce();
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

fn message_with(proposal: &Proposal) -> ToGuest {
    ToGuest::Proposal((*proposal.0).clone())
}

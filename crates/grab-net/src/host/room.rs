//! Who is connected and who owns which seat, before a game, during it and after it.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use grab_game::{PlayerId, Seed};
use grab_match::Seat;
use grab_play::GameKind;

use super::error::HostError;
use super::outbox::Encoded;
use super::reasons::{Disconnection, Dismissal};
use super::scorebook::{Contestant, Scorebook};
use super::server::{Connection, Event, Server};
use super::wake::SharedWake;
use crate::code::{GameId, Key};
use crate::link::LinkError;
use crate::wire::{ToGuest, ToHost};
use crate::{
    Address, Chat, ChatLine, Code, GuestId, Place, Proposal, Roster, Watcher, interfaces, limits,
};

/// Whose a seat is.
#[derive(Clone)]
pub(super) enum Holder {
    Open,
    Host(Seat),
    /// It belongs to whoever proves the key.
    Guest {
        key: Key,
        seat: Seat,
        stand_in: Option<Seat>,
    },
}

impl Holder {
    pub(super) fn guest(connection: &Connection) -> Self {
        Holder::Guest {
            key: connection.key,
            seat: connection.seat.clone(),
            stand_in: None,
        }
    }

    /// Whom a win in this seat counts for. A robot that stands in plays for the guest.
    pub(super) fn contestant(&self) -> Option<Contestant> {
        let (seat, key) = match self {
            Holder::Open => return None,
            Holder::Host(seat) => (seat, None),
            Holder::Guest { key, seat, .. } => (seat, Some(*key)),
        };
        Some(Contestant {
            name: seat.name.clone(),
            key,
        })
    }

    fn belongs_to(&self, owner: &Key) -> bool {
        matches!(self, Holder::Guest { key, .. } if key == owner)
    }
}

/// What the lobby or the game has to deal with. After a coming or a going, it must [`announce`](Room::announce).
pub(super) enum RoomEvent {
    Came(GuestId),
    Said(GuestId, ToHost),
    /// A guest is gone, with a sentence that says so.
    Went(Connection, String),
    Notice(String),
}

/// A host's address, code and company, which last from one game to the next.
pub struct Room {
    pub(super) id: GameId,
    pub(super) game: GameKind,
    pub(super) holders: Vec<Holder>,
    pub(super) guests: BTreeMap<GuestId, Connection>,
    /// By seat, from the beginning of a game until the lobby opens again.
    pub(super) robot_seeds: Vec<Seed>,
    /// The seats' owners who have this game's record.
    pub(super) served: Vec<Key>,
    /// For each player of the last game who has not confirmed its record, the messages that show that game's end.
    pub(super) missed: BTreeMap<Key, [Encoded; 3]>,
    pub(super) scorebook: Scorebook,
    pub(super) proposal: Option<Proposal>,
    chat: Chat,
    code: Code,
    socket: SocketAddr,
    addresses: Vec<Address>,
    roster: Roster,
    server: Option<Server>,
}

impl Room {
    /// The code that guests need.
    pub fn code(&self) -> &Code {
        &self.code
    }

    /// The socket that is listened on.
    pub fn socket(&self) -> SocketAddr {
        self.socket
    }

    /// What guests on the same network type, the likeliest first. There is at least one.
    pub fn addresses(&self) -> &[Address] {
        &self.addresses
    }

    /// Who is here.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// The game that is played, or is to be played next.
    pub fn game(&self) -> GameKind {
        self.game
    }

    /// In a lobby, the rules and the board that the guests are shown.
    pub fn proposal(&self) -> Option<&Proposal> {
        self.proposal.as_ref()
    }

    /// What has been said.
    pub fn chat(&self) -> &Chat {
        &self.chat
    }

    /// Tells everyone a line, unless it is empty.
    pub(super) fn say(&mut self, line: ChatLine) {
        if !line.text.is_empty() {
            self.tell_all(&ToGuest::Chat(line.clone()));
            self.chat.push(line);
        }
    }

    pub(super) fn open(
        address: &Address,
        id: GameId,
        code: Code,
        game: GameKind,
        wake: &SharedWake,
    ) -> Result<Self, HostError> {
        let server = Server::open(address, id, &code, Arc::new(wake.callback()))?;
        let socket = server.socket;
        let addresses = interfaces::reachable(socket)
            .into_iter()
            .map(Address::from)
            .collect();
        Ok(Self {
            id,
            game,
            holders: Vec::new(),
            guests: BTreeMap::new(),
            robot_seeds: Vec::new(),
            served: Vec::new(),
            missed: BTreeMap::new(),
            scorebook: Scorebook::default(),
            proposal: None,
            chat: Chat::default(),
            code,
            socket,
            addresses,
            roster: Roster::default(),
            server: Some(server),
        })
    }

    /// Waits up to `wait` for the first event, and takes in events until one matters.
    pub(super) fn next_event(&mut self, mut wait: Duration) -> Option<RoomEvent> {
        loop {
            match self.server.as_mut()?.next(std::mem::take(&mut wait))? {
                Event::Came(id, connection) => match self.admit(id, connection) {
                    Ok(()) => return Some(RoomEvent::Came(id)),
                    Err(reason) => {
                        self.dismiss(id, &reason);
                    }
                },
                Event::Said(id, message) => {
                    if let Some(message) = self.hear(id, message) {
                        return Some(RoomEvent::Said(id, message));
                    }
                }
                Event::Went(id, reason) => {
                    if let Some(connection) = self.guests.remove(&id) {
                        let notice = match reason {
                            Disconnection::Link(LinkError::Closed) if self.is_done(&connection) => {
                                format!("{} has left.", connection.seat.name)
                            }
                            reason => connection.describe_leaving(reason),
                        };
                        return Some(RoomEvent::Went(connection, notice));
                    }
                }
                Event::TurnedAway(ip, reason) => {
                    let notice = format!("Turned away a guest from {ip}: {reason}.");
                    return Some(RoomEvent::Notice(notice));
                }
            }
        }
    }

    /// Whether a guest has seen a game to its end, so that it is no loss if it goes.
    fn is_done(&self, connection: &Connection) -> bool {
        self.served.contains(&connection.key) || (self.is_lobby() && connection.is_at_game)
    }

    fn is_lobby(&self) -> bool {
        self.robot_seeds.is_empty()
    }

    /// Deals with the messages that mean the same in a lobby and in a game, and returns any other.
    fn hear(&mut self, id: GuestId, message: ToHost) -> Option<ToHost> {
        let connection = self.guests.get_mut(&id)?;
        match message {
            ToHost::Chat(text) => {
                if connection.chat.take(0, Instant::now()) {
                    let line = ChatLine::new(&connection.seat.name, false, &text);
                    self.say(line);
                }
            }
            ToHost::Ready => {
                if connection.is_at_game {
                    connection.is_at_game = false;
                    self.announce();
                }
            }
            ToHost::Done if connection.unconfirmed > 0 => {
                connection.unconfirmed -= 1;
                let key = connection.key;
                let is_for_last_game = self.missed.remove(&key).is_some();
                if !is_for_last_game {
                    self.note_served(key);
                }
            }
            other => return Some(other),
        }
        None
    }

    /// Notes that a guest is owed this game's record no longer.
    pub(super) fn note_served(&mut self, key: Key) {
        if self.seat_of(&key).is_some() && !self.served.contains(&key) {
            self.served.push(key);
        }
    }

    /// Adds a guest, and says whether it may stay. One who missed the end of the last game is shown that first.
    fn admit(&mut self, id: GuestId, mut connection: Connection) -> Result<(), Dismissal> {
        // A guest may notice a dead connection before the host does.
        if let Some(earlier) = self.connection_of(&connection.key) {
            self.dismiss(earlier, &Dismissal::JoinedAgain);
        }
        let is_for_guest = |holder: &Holder| match holder {
            Holder::Open => connection.would_play(),
            _ => holder.belongs_to(&connection.key),
        };
        let has_room =
            self.holders.iter().any(is_for_guest) || self.unseated().count() < limits::WATCHERS;
        let wants_other_game = connection.wants_other_game(self.game);
        if let Some(messages) = self.missed.get(&connection.key) {
            for message in messages {
                connection.outbox.post(message.clone());
            }
            connection.unconfirmed += 1;
            connection.is_at_game = true;
        }
        self.guests.insert(id, connection);
        if wants_other_game {
            return Err(Dismissal::OtherGame(self.game));
        }
        if !has_room {
            return Err(Dismissal::Full);
        }
        Ok(())
    }

    pub(super) fn connection_of(&self, key: &Key) -> Option<GuestId> {
        self.guests
            .iter()
            .find(|(_, connection)| connection.key == *key)
            .map(|(&id, _)| id)
    }

    /// The seat that a key owns.
    pub(super) fn seat_of(&self, key: &Key) -> Option<PlayerId> {
        PlayerId::all(self.holders.len()).find(|seat| self.holders[seat.index()].belongs_to(key))
    }

    pub(super) fn unseated(&self) -> impl Iterator<Item = (GuestId, &Connection)> {
        self.guests
            .iter()
            .filter(|(_, connection)| self.seat_of(&connection.key).is_none())
            .map(|(&id, it)| (id, it))
    }

    /// A sentence that says what a guest is here for.
    pub(super) fn introduce(&self, id: GuestId) -> String {
        let connection = &self.guests[&id];
        let role = if self.seat_of(&connection.key).is_some() {
            "to play"
        } else {
            "to watch"
        };
        format!("{} has joined {role}.", connection.seat.name)
    }

    /// Tells everyone who is here now.
    pub(super) fn announce(&mut self) {
        let place = |holder: &Holder| match holder.clone() {
            Holder::Open => Place::Open,
            Holder::Host(seat) => Place::Host(seat),
            Holder::Guest {
                seat,
                stand_in: Some(robot),
                ..
            } => Place::StandIn { robot, guest: seat },
            Holder::Guest {
                key,
                seat,
                stand_in: None,
            } => match self.connection_of(&key) {
                Some(id) => Place::Guest(id, seat),
                None => Place::Away(seat),
            },
        };
        let watcher = |(id, it): (_, &Connection)| Watcher {
            id,
            seat: it.seat.clone(),
            would_play: it.would_play(),
        };
        let places = self.holders.iter().map(place).collect();
        let lingering = self
            .guests
            .iter()
            .filter(|(_, connection)| self.is_lobby() && connection.is_at_game)
            .map(|(&id, _)| id)
            .collect();
        self.roster = Roster {
            places,
            watchers: self.unseated().map(watcher).collect(),
            lingering,
            score: self.scorebook.score(),
        };
        for (&id, connection) in &self.guests {
            self.tell(id, &self.roster_for(&connection.key));
        }
    }

    /// The roster, as the guest with this key is sent it.
    pub(super) fn roster_for(&self, key: &Key) -> ToGuest {
        let yours = self.seat_of(key);
        ToGuest::Roster {
            game: self.game.name().to_owned(),
            roster: self.roster.clone(),
            yours,
            robot_seed: yours.and_then(|seat| self.robot_seeds.get(seat.index()).copied()),
        }
    }

    pub(super) fn tell(&self, id: GuestId, message: &ToGuest) {
        if let Some(connection) = self.guests.get(&id) {
            connection.outbox.post(Encoded::new(message));
        }
    }

    pub(super) fn tell_all(&self, message: &ToGuest) {
        let encoded = Encoded::new(message);
        for connection in self.guests.values() {
            connection.outbox.post(encoded.clone());
        }
    }

    /// Closes a guest's connection and tells it why. Any seat stays its own.
    pub(super) fn dismiss(&mut self, id: GuestId, reason: &Dismissal) -> Option<Connection> {
        self.tell(id, &ToGuest::Dismissed(reason.to_string()));
        let connection = self.guests.remove(&id)?;
        connection.outbox.close();
        Some(connection)
    }

    /// Tells everyone not to wait for another game.
    pub(super) fn say_goodbye(&self) {
        self.tell_all(&ToGuest::Dismissed(Dismissal::LobbyClosed.to_string()));
    }

    /// Frees the port and closes every connection. The guests of a game that has begun will wait for it to resume.
    pub(super) fn hang_up(&mut self) {
        if self.is_lobby() {
            self.say_goodbye();
        }
        for connection in std::mem::take(&mut self.guests).into_values() {
            connection.outbox.close();
        }
        self.server = None;
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        self.hang_up();
    }
}

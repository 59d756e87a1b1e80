//! Who is connected and who owns which seat, before a game and during it.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use grab_game::{PlayerId, Seed};
use grab_host::Result;
use grab_match::Seat;
use grab_play::GameKind;

use super::outbox::Letter;
use super::server::{Event, Server, Visitor};
use super::wake::SharedWake;
use crate::code::{GameId, Key};
use crate::wire::{ToGuest, ToHost};
use crate::{Address, Code, GuestId, Place, Roster, Watcher, interfaces, limits};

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
    pub(super) fn guest(visitor: &Visitor) -> Self {
        Holder::Guest {
            key: visitor.key,
            seat: visitor.seat.clone(),
            stand_in: None,
        }
    }

    fn belongs_to(&self, owner: &Key) -> bool {
        matches!(self, Holder::Guest { key, .. } if key == owner)
    }
}

/// What the lobby or the game has to deal with. After a coming or a going, it must [`announce`](Room::announce).
pub(super) enum Heard {
    Came(GuestId),
    Said(GuestId, ToHost),
    /// A guest is gone, with a sentence that says so.
    Went(Visitor, String),
    Notice(String),
}

/// A hosted game's address, code and company, as its host sees them.
pub struct Room {
    pub(super) id: GameId,
    pub(super) game: GameKind,
    pub(super) holders: Vec<Holder>,
    pub(super) guests: BTreeMap<GuestId, Visitor>,
    /// By seat, once the game has begun.
    pub(super) robot_seeds: Vec<Seed>,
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

    pub(super) fn open(
        address: &Address,
        id: GameId,
        code: Code,
        game: GameKind,
        wake: &SharedWake,
    ) -> Result<Self> {
        let server = Server::open(address, id, &code, Arc::new(wake.callback()))?;
        let socket = server.socket;
        let (holders, guests, robot_seeds, roster) = Default::default();
        let addresses = interfaces::reachable(socket)
            .into_iter()
            .map(Address::from)
            .collect();
        Ok(Self {
            id,
            game,
            holders,
            guests,
            robot_seeds,
            code,
            socket,
            addresses,
            roster,
            server: Some(server),
        })
    }

    /// Waits up to `wait` for the first event, and takes in events until one matters.
    pub(super) fn hear(&mut self, mut wait: Duration) -> Option<Heard> {
        loop {
            let heard = match self.server.as_mut()?.next(std::mem::take(&mut wait))? {
                Event::Came(id, visitor) => self.admit(id, visitor),
                Event::Said(id, message) => self
                    .guests
                    .contains_key(&id)
                    .then_some(Heard::Said(id, message)),
                Event::Went(id, reason) => self.guests.remove(&id).map(|visitor| {
                    let notice = format!("{} is gone: {reason}.", visitor.seat.name);
                    Heard::Went(visitor, notice)
                }),
                Event::TurnedAway(ip, reason) => Some(Heard::Notice(format!(
                    "Turned away a guest from {ip}: {reason}."
                ))),
            };
            if heard.is_some() {
                return heard;
            }
        }
    }

    fn admit(&mut self, id: GuestId, visitor: Visitor) -> Option<Heard> {
        // A guest may notice a dead connection before the host does.
        if let Some(earlier) = self.connection_of(&visitor.key) {
            self.dismiss(earlier, "you have joined again from elsewhere");
        }
        let is_for_visitor = |holder: &Holder| match holder {
            Holder::Open => visitor.would_play(),
            _ => holder.belongs_to(&visitor.key),
        };
        let has_room =
            self.holders.iter().any(is_for_visitor) || self.unseated().count() < limits::WATCHERS;
        let is_misplaced =
            visitor.would_play() && !visitor.games.iter().any(|game| game == self.game.name());
        self.guests.insert(id, visitor);
        let refusal = match (is_misplaced, has_room) {
            (true, _) => format!(
                "its game is {}, so join with a robot for that",
                self.game.title()
            ),
            (false, false) => format!(
                "it has no free seat and {} watchers, which is the limit",
                limits::WATCHERS
            ),
            (false, true) => return Some(Heard::Came(id)),
        };
        self.dismiss(id, &refusal);
        None
    }

    fn connection_of(&self, key: &Key) -> Option<GuestId> {
        self.guests
            .iter()
            .find(|(_, visitor)| visitor.key == *key)
            .map(|(&id, _)| id)
    }

    /// The seat that a key owns.
    pub(super) fn seat_of(&self, key: &Key) -> Option<PlayerId> {
        PlayerId::all(self.holders.len()).find(|seat| self.holders[seat.index()].belongs_to(key))
    }

    pub(super) fn unseated(&self) -> impl Iterator<Item = (GuestId, &Visitor)> {
        self.guests
            .iter()
            .filter(|(_, visitor)| self.seat_of(&visitor.key).is_none())
            .map(|(&id, it)| (id, it))
    }

    /// A sentence that says what a guest is here for.
    pub(super) fn introduce(&self, id: GuestId) -> String {
        let visitor = &self.guests[&id];
        let role = if self.seat_of(&visitor.key).is_some() {
            "to play"
        } else {
            "to watch"
        };
        format!("{} has joined {role}.", visitor.seat.name)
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
        let watcher = |(id, it): (_, &Visitor)| Watcher {
            id,
            seat: it.seat.clone(),
            would_play: it.would_play(),
        };
        let places = self.holders.iter().map(place).collect();
        self.roster = Roster {
            places,
            watchers: self.unseated().map(watcher).collect(),
        };
        for (&id, visitor) in &self.guests {
            let game = self.game.name().to_owned();
            let roster = self.roster.clone();
            let yours = self.seat_of(&visitor.key);
            let robot_seed = yours.and_then(|seat| self.robot_seeds.get(seat.index()).copied());
            self.tell(
                id,
                &ToGuest::Roster {
                    game,
                    roster,
                    yours,
                    robot_seed,
                },
            );
        }
    }

    pub(super) fn tell(&self, id: GuestId, message: &ToGuest) {
        if let Some(visitor) = self.guests.get(&id) {
            visitor.outbox.post(Letter::new(message));
        }
    }

    pub(super) fn tell_all(&self, message: &ToGuest) {
        let letter = Letter::new(message);
        self.guests
            .values()
            .for_each(|visitor| visitor.outbox.post(letter.clone()));
    }

    /// Closes a guest's connection and tells it why. Any seat stays its own.
    pub(super) fn dismiss(&mut self, id: GuestId, reason: &str) -> Option<Visitor> {
        self.tell(id, &ToGuest::Dismissed(reason.to_owned()));
        self.guests
            .remove(&id)
            .inspect(|visitor| visitor.outbox.close())
    }

    /// Frees the port and closes every connection. The guests of a game that has begun will wait for it to resume.
    pub(super) fn hang_up(&mut self) {
        if self.robot_seeds.is_empty() {
            self.tell_all(&ToGuest::Dismissed("it has closed the lobby".to_owned()));
        }
        std::mem::take(&mut self.guests)
            .into_values()
            .for_each(|visitor| visitor.outbox.close());
        self.server = None;
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        self.hang_up();
    }
}

//! Who is at a hosted game.

use grab_game::text::plain;
use grab_game::{MAX_PLAYERS, PlayerId};
use grab_match::Seat;
use serde::{Deserialize, Serialize};

use crate::limits;

/// The most parameters that a guest's robot is recorded with.
const PARAMETERS: usize = 32;

/// One guest's connection. A guest that comes back has another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GuestId(pub(crate) u64);

/// Who plays a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Place {
    /// Nobody yet: the next guest who wants to play gets it.
    Open,
    /// A person or a robot on the host's machine.
    Host(Seat),
    /// A guest who is connected.
    Guest(GuestId, Seat),
    /// A guest who is not. The seat is kept for it.
    Away(Seat),
    /// A robot of the host's, until the guest comes back.
    StandIn {
        /// The robot.
        robot: Seat,
        /// The guest.
        guest: Seat,
    },
}

impl Place {
    /// Whoever makes its moves now.
    pub fn sitter(&self) -> Option<&Seat> {
        match self {
            Place::Open => None,
            Place::Host(seat)
            | Place::Guest(_, seat)
            | Place::Away(seat)
            | Place::StandIn { robot: seat, .. } => Some(seat),
        }
    }

    fn tidy(&mut self) {
        match self {
            Place::Open => {}
            Place::Host(seat) | Place::Guest(_, seat) | Place::Away(seat) => tidy(seat),
            Place::StandIn { robot, guest } => {
                tidy(robot);
                tidy(guest);
            }
        }
    }
}

/// A guest without a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Watcher {
    /// Its connection.
    pub id: GuestId,
    /// Its name and colour.
    pub seat: Seat,
    /// Whether it would take a seat.
    pub would_play: bool,
}

/// The seats and the watchers. Every name in it is plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Roster {
    /// By seat.
    pub places: Vec<Place>,
    /// In the order of their coming.
    pub watchers: Vec<Watcher>,
}

impl Roster {
    /// Who sits where, once no seat is open.
    pub fn seats(&self) -> Option<Vec<Seat>> {
        self.places
            .iter()
            .map(|place| place.sitter().cloned())
            .collect()
    }

    /// Each place with its seat's number.
    pub fn numbered(&self) -> impl Iterator<Item = (PlayerId, &Place)> {
        PlayerId::all(self.places.len()).zip(&self.places)
    }

    /// Makes the names in a roster from another machine plain.
    pub(crate) fn tidy(&mut self) {
        for place in &mut self.places {
            place.tidy();
        }
        for watcher in &mut self.watchers {
            tidy(&mut watcher.seat);
        }
    }

    /// Whether a host could have this many seats and watchers.
    pub(crate) fn is_within_limits(&self) -> bool {
        self.places.len() <= MAX_PLAYERS && self.watchers.len() <= limits::WATCHERS + MAX_PLAYERS
    }
}

/// Makes a seat from another machine fit to be shown and recorded.
pub(crate) fn tidy(seat: &mut Seat) {
    let short = |text: &str| plain(text.trim(), Seat::NAME_LENGTH);
    seat.name = short(&seat.name);
    if seat.name.is_empty() {
        seat.name = "Guest".to_owned();
    }
    seat.parameters = seat
        .parameters
        .iter()
        .take(PARAMETERS)
        .map(|(name, value)| (short(name), short(value)))
        .collect();
}

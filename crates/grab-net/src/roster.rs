//! Who is at a hosted game.

use grab_game::text::plain;
use grab_game::{MAX_PLAYERS, PlayerId};
use grab_match::Seat;
use serde::{Deserialize, Serialize};

use crate::limits;
use crate::score::Score;

/// The most parameters that a guest's robot is recorded with.
const PARAMETERS: usize = 32;
/// The name of a guest who has given none.
const NAMELESS: &str = "Guest";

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

/// The seats, the watchers and the score. Every name in it is plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Roster {
    /// By seat.
    pub places: Vec<Place>,
    /// In the order of their coming.
    pub watchers: Vec<Watcher>,
    /// In a lobby, the guests who are still looking at the last game.
    pub lingering: Vec<GuestId>,
    /// The results of the games before this one.
    pub score: Score,
}

impl Roster {
    /// Who sits where, once no seat is open.
    pub fn seats(&self) -> Option<Vec<Seat>> {
        self.places
            .iter()
            .map(|place| place.sitter().cloned())
            .collect()
    }

    /// Who sits where, with a person expected in each open seat.
    pub fn expected_seats(&self) -> Vec<Seat> {
        let sitter = |place: &Place| match place.sitter() {
            Some(seat) => seat.clone(),
            None => Seat::human(NAMELESS),
        };
        self.places.iter().map(sitter).collect()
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
        for (name, _) in &mut self.score.wins {
            *name = plain(name, Seat::NAME_LENGTH);
        }
    }

    /// Whether a host could have this many seats, watchers and names in the score.
    pub(crate) fn is_within_limits(&self) -> bool {
        let most_guests = limits::WATCHERS + MAX_PLAYERS;
        self.places.len() <= MAX_PLAYERS
            && self.watchers.len() <= most_guests
            && self.lingering.len() <= most_guests
            && self.score.wins.len() <= limits::SCORE_LINES
    }
}

/// Makes a seat from another machine fit to be shown and recorded.
pub(crate) fn tidy(seat: &mut Seat) {
    let short = |text: &str| plain(text.trim(), Seat::NAME_LENGTH);
    seat.name = short(&seat.name);
    if seat.name.is_empty() {
        seat.name = NAMELESS.to_owned();
    }
    seat.parameters = seat
        .parameters
        .iter()
        .take(PARAMETERS)
        .map(|(name, value)| (short(name), short(value)))
        .collect();
}

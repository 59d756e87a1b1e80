//! What is known about a game beyond its record.

use grab_game::{Control, Game, PlayerId};
use grab_match::Record;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use crate::challenge::Challenge;
use crate::details::GameDetails;
use crate::exercise::Exercise;
use crate::games::archipelago::standing::StandingOrders;
use crate::plan::Plan;
use crate::share;

/// The version of a stored [`Attempt`].
pub const VERSION: u32 = 2;

/// One attempt at a game: whose it is, and whether it counts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Attempt {
    version: u32,
    /// When it began, in nanoseconds since 1970. That tells it from others at the same map, and names its files.
    pub id: u64,
    /// The share code of its start. A guest has none until the game is over.
    pub code: String,
    /// The seat of the one person who plays it here. With none or several, it counts toward no win rate.
    pub player: Option<PlayerId>,
    /// Whether the player had help or a second try at some move, so that it sets no personal best.
    pub assisted: bool,
    /// The rounds to beat, in a level or a daily game.
    pub par: Option<u32>,
    /// The level or the daily map that it is.
    pub challenge: Option<Challenge>,
    /// Whether the guide of a guided game has taught all that it has to.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub graduated: bool,
    /// What the ships of the people here have been told, in a game of Archipelago.
    #[serde(skip_serializing_if = "StandingOrders::is_empty")]
    pub orders: StandingOrders,
}

impl Attempt {
    /// An attempt that begins now, at a game of which nothing is known.
    pub fn new(now: Timestamp) -> Self {
        Self {
            version: VERSION,
            id: now.as_nanosecond() as u64,
            ..Self::default()
        }
    }

    /// The day on which it began, in UTC.
    pub fn begun(&self) -> Date {
        let time = Timestamp::from_nanosecond(self.id.into()).unwrap_or_default();
        TimeZone::UTC.to_datetime(time).date()
    }

    /// Its task, if it is at a level that has one.
    pub fn exercise<G: GameDetails>(&self) -> Option<&'static dyn Exercise<G>> {
        self.challenge.as_ref()?.exercise()
    }

    /// An attempt that goes on now from a record alone.
    pub fn of<G: Game>(record: &Record<G>, now: Timestamp) -> Self {
        let people: Vec<_> = PlayerId::all(record.seats.len())
            .filter(|seat| record.seats[seat.index()].control == Control::Human)
            .collect();
        Self {
            code: share::encode(&Plan::of(record)),
            player: only(&people),
            assisted: !record.events.is_empty(),
            ..Self::new(now)
        }
    }
}

/// The seat, if there is exactly one.
pub fn only(seats: &[PlayerId]) -> Option<PlayerId> {
    match *seats {
        [seat] => Some(seat),
        _ => None,
    }
}

//! The messages, as postcard inside the encrypted link.
//!
//! These types are the protocol. Any change to them, or to the games' types that travel as bytes, is a new
//! [version](crate::PROTOCOL_VERSION). That includes a field added at the end: postcard does not name its fields, so it
//! cannot read an older peer's shorter message.

use grab_game::text::plain;
use grab_game::{Invalid, PlayerId, Seed};
use grab_match::{FaultKind, Seat};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::limits;
use crate::roster::{self, Roster};

const LONGEST_REASON: usize = 600;

/// What a guest says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum ToHost {
    /// The first message, and only that. It names the games that the guest would play, and a watcher names none.
    Hello { seat: Seat, games: Vec<String> },
    /// A move for the guest's own seat, chosen when this many had been played.
    Move { after: u64, chosen: Vec<u8> },
    /// The guest's robot had a fault in place of that move.
    Fault { after: u64, kind: FaultKind },
    /// The guest gives up.
    Resign,
    /// The guest has the record.
    Done,
}

/// What a host says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum ToGuest {
    /// The first message unless that is `Dismissed`, and again whenever anyone comes, goes or changes seats.
    Roster {
        game: String,
        roster: Roster,
        yours: Option<PlayerId>,
        robot_seed: Option<Seed>,
    },
    /// Once for each connection, when the game runs.
    Begin(Begin),
    /// The game has moved on.
    Position(Position),
    /// Why the guest's move was not played.
    Refused(String),
    /// The finished game, as RON.
    Record(String),
    /// Why the host closes the connection. The guest does not come back by itself.
    Dismissed(String),
}

/// All that a guest needs to show a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Begin {
    /// `View::Fixed`.
    pub fixed: Vec<u8>,
    /// The options and the set-up, unless the game has a secret seed.
    pub setup: Option<Vec<u8>>,
    pub position: Position,
}

/// A whole position, so that any may be skipped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Position {
    /// The moves played so far.
    pub moves: u64,
    /// The move that led here, if a move did.
    pub chosen: Option<Vec<u8>>,
    /// `View::Frame`.
    pub frame: Vec<u8>,
}

impl ToHost {
    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, Invalid> {
        let mut message = decode(bytes, limits::GUEST_MESSAGE)?;
        if let ToHost::Hello { seat, .. } = &mut message {
            roster::tidy(seat);
        }
        Ok(message)
    }
}

impl ToGuest {
    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, Invalid> {
        let is_roster = bytes.first() == Some(&0);
        let mut message = decode(
            bytes,
            if is_roster {
                limits::ROSTER
            } else {
                limits::HOST_MESSAGE
            },
        )?;
        match &mut message {
            ToGuest::Roster {
                game,
                roster,
                yours,
                ..
            } => {
                *game = plain(game, 40);
                if !roster.tidy() || yours.is_some_and(|seat| seat.index() >= roster.places.len()) {
                    return Err(Invalid::new("the list of seats is impossible"));
                }
            }
            ToGuest::Refused(reason) | ToGuest::Dismissed(reason) => {
                *reason = plain(reason, LONGEST_REASON)
            }
            ToGuest::Begin(_) | ToGuest::Position(_) | ToGuest::Record(_) => {}
        }
        Ok(message)
    }
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("plain data can be written as postcard")
}

/// Decodes at most `limit` bytes, since each may unfold into a value many times its size.
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8], limit: usize) -> Result<T, Invalid> {
    if bytes.len() > limit {
        return Err(Invalid::new("a message was too large"));
    }
    postcard::from_bytes(bytes).map_err(|_| Invalid::new("a message was garbled"))
}

#[cfg(test)]
mod tests {
    use data_encoding::HEXLOWER;

    use super::*;
    use crate::roster::{GuestId, Place, Watcher};

    fn ola() -> Seat {
        let mut seat = Seat::human("Ola");
        seat.colour = Some([1, 2, 3]);
        seat
    }

    fn robot() -> Seat {
        let mut seat = Seat::robot("R");
        seat.parameters.insert("a".to_owned(), "1".to_owned());
        seat
    }

    #[test]
    fn what_a_guest_says_keeps_its_bytes() {
        let messages = [
            (
                ToHost::Hello {
                    seat: ola(),
                    games: vec!["x".into()],
                },
                "00034f6c61000001010203010178",
            ),
            (
                ToHost::Move {
                    after: 300,
                    chosen: vec![7],
                },
                "01ac020107",
            ),
            (
                ToHost::Fault {
                    after: 1,
                    kind: FaultKind::Timeout,
                },
                "020103",
            ),
            (ToHost::Resign, "03"),
            (ToHost::Done, "04"),
        ];
        for (message, bytes) in messages {
            assert_eq!(HEXLOWER.encode(&encode(&message)), bytes);
            assert_eq!(ToHost::decode(&encode(&message)), Ok(message));
        }
    }

    #[test]
    fn what_a_host_says_keeps_its_bytes() {
        let places = vec![
            Place::Open,
            Place::Host(robot()),
            Place::Guest(GuestId(9), ola()),
            Place::Away(ola()),
            Place::StandIn {
                robot: robot(),
                guest: ola(),
            },
        ];
        let roster = Roster {
            places,
            watchers: vec![Watcher {
                id: GuestId(8),
                seat: ola(),
                would_play: false,
            }],
        };
        let ola = "034f6c61000001010203";
        let robot = "015201010161013100";
        let position = Position {
            moves: 2,
            chosen: Some(vec![3]),
            frame: vec![4],
        };
        let messages = [
            (
                ToGuest::Roster {
                    game: "x".to_owned(),
                    roster,
                    yours: Some(PlayerId(2)),
                    robot_seed: Some(7.into()),
                },
                format!("000178050001{robot}0209{ola}03{ola}04{robot}{ola}0108{ola}000102010137"),
            ),
            (
                ToGuest::Begin(Begin {
                    fixed: vec![1],
                    setup: None,
                    position: position.clone(),
                }),
                "01010100020101030104".into(),
            ),
            (ToGuest::Position(position), "02020101030104".into()),
            (ToGuest::Refused("x".into()), "030178".into()),
            (ToGuest::Record("x".into()), "040178".into()),
            (ToGuest::Dismissed("x".into()), "050178".into()),
        ];
        for (message, bytes) in messages {
            assert_eq!(HEXLOWER.encode(&encode(&message)), bytes);
            assert_eq!(ToGuest::decode(&encode(&message)), Ok(message));
        }
    }

    #[test]
    fn a_hosts_words_arrive_as_plain_text() {
        let mut seat = ola();
        seat.name = "a\u{1b}[2J\n".to_owned();
        let roster = Roster {
            places: vec![Place::Host(seat)],
            watchers: Vec::new(),
        };
        let sent = ToGuest::Roster {
            game: String::new(),
            roster,
            yours: None,
            robot_seed: None,
        };
        let Ok(ToGuest::Roster { roster, .. }) = ToGuest::decode(&encode(&sent)) else {
            panic!("no roster")
        };
        assert_eq!(roster.seats().unwrap()[0].name, "a\u{fffd}[2J");
        let dismissal = ToGuest::decode(&encode(&ToGuest::Dismissed("\u{7}".to_owned())));
        assert_eq!(dismissal, Ok(ToGuest::Dismissed("\u{fffd}".to_owned())));
    }

    #[test]
    fn a_seat_that_the_roster_lacks_is_refused() {
        let yours = Some(PlayerId(0));
        let sent = ToGuest::Roster {
            game: String::new(),
            roster: Roster::default(),
            yours,
            robot_seed: None,
        };
        assert!(ToGuest::decode(&encode(&sent)).is_err());
    }
}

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

use crate::chat::{self, ChatLine};
use crate::limits;
use crate::roster::{self, Roster};

/// The most characters that are kept of a host's reason for a refusal or a dismissal.
const LONGEST_REASON: usize = 600;
/// The first byte of a [`ToGuest::Roster`].
const ROSTER_TAG: u8 = 0;

/// What is wrong with a message from the other side.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MessageError {
    /// It is over the limit for its kind.
    #[error("a message was too large")]
    TooLarge,
    /// Its bytes are no message.
    #[error("a message was garbled")]
    Garbled,
    /// The protocol does not allow it at this point.
    #[error("a message came out of order")]
    OutOfOrder,
    /// The roster is too long, or lacks the guest's seat.
    #[error("the list of seats is impossible")]
    ImpossibleRoster,
    /// The roster has an open seat, or another number of seats than the game.
    #[error("the seats do not fit the game")]
    WrongSeats,
    /// The set-up does not lead to the board that was sent with it.
    #[error("the set-up is of another game")]
    WrongSetup,
    /// The board differs from the one that was sent on an earlier connection.
    #[error("the board has changed")]
    WrongBoard,
    /// The record does not end in the last position that was sent.
    #[error("the record is not of the game that was played")]
    WrongRecord,
    /// A position, a set-up or a record breaks the game's rules.
    #[error("{}", plain(&.0.to_string(), 2000))]
    Invalid(Invalid),
}

impl From<Invalid> for MessageError {
    fn from(invalid: Invalid) -> Self {
        Self::Invalid(invalid)
    }
}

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
    /// The guest has seen enough of the last game, and is in the lobby.
    Ready,
    /// A line for the chat.
    Chat(String),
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
    /// Once for each connection and game, when the game runs.
    Begin(Begin),
    /// The game has moved on.
    Position(Position),
    /// Why the guest's move was not played.
    Refused(String),
    /// The finished game, as RON.
    Record(String),
    /// Why the host closes the connection. The guest does not come back by itself.
    Dismissed(String),
    /// In a lobby, the rules and the board of the next game, and again whenever they change.
    Proposal(Proposed),
    /// What somebody has said, the guest itself included.
    Chat(ChatLine),
}

/// A game that has not begun.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Proposed {
    /// `Game::Options`.
    pub options: Vec<u8>,
    pub start: Begin,
}

/// All that a guest needs to show a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Begin {
    /// `View::Fixed`.
    pub fixed: Vec<u8>,
    /// The options and the set-up, unless the game has a secret seed.
    pub setup: Option<Vec<u8>>,
    pub position: Position,
}

/// A whole position, so that any may be skipped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Position {
    /// The moves played so far.
    pub moves: u64,
    /// The move that led here, if a move did.
    pub chosen: Option<Vec<u8>>,
    /// `View::Frame`.
    pub frame: Vec<u8>,
}

impl ToHost {
    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, MessageError> {
        let mut message = decode(bytes, limits::GUEST_MESSAGE)?;
        match &mut message {
            ToHost::Hello { seat, .. } => roster::tidy(seat),
            ToHost::Chat(text) => *text = chat::tidy(text),
            _ => {}
        }
        Ok(message)
    }
}

impl ToGuest {
    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, MessageError> {
        let limit = match bytes.first() {
            Some(&ROSTER_TAG) => limits::ROSTER,
            _ => limits::HOST_MESSAGE,
        };
        let mut message = decode(bytes, limit)?;
        match &mut message {
            ToGuest::Roster {
                game,
                roster,
                yours,
                ..
            } => {
                *game = plain(game, 40);
                roster.tidy();
                let lacks_seat = yours.is_some_and(|seat| seat.index() >= roster.places.len());
                if lacks_seat || !roster.is_within_limits() {
                    return Err(MessageError::ImpossibleRoster);
                }
            }
            ToGuest::Refused(reason) | ToGuest::Dismissed(reason) => {
                *reason = plain(reason, LONGEST_REASON)
            }
            ToGuest::Chat(line) => *line = ChatLine::new(&line.name, line.is_hosts, &line.text),
            ToGuest::Begin(_)
            | ToGuest::Position(_)
            | ToGuest::Record(_)
            | ToGuest::Proposal(_) => {}
        }
        Ok(message)
    }
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("plain data can be written as postcard")
}

/// Decodes at most `limit` bytes, since each may unfold into a value many times its size.
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8], limit: usize) -> Result<T, MessageError> {
    if bytes.len() > limit {
        return Err(MessageError::TooLarge);
    }
    postcard::from_bytes(bytes).map_err(|_| MessageError::Garbled)
}

#[cfg(test)]
mod tests {
    use data_encoding::HEXLOWER;

    use super::*;
    use crate::roster::{GuestId, Place, Watcher};
    use crate::score::Score;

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
            (ToHost::Ready, "05"),
            (ToHost::Chat("x".into()), "060178"),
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
            lingering: vec![GuestId(9)],
            score: Score {
                games: 3,
                draws: 1,
                wins: vec![("x".to_owned(), 2)],
            },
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
                format!(
                    "000178050001{robot}0209{ola}03{ola}04{robot}{ola}0108{ola}0001090301010178020102010137"
                ),
            ),
            (
                ToGuest::Begin(Begin {
                    fixed: vec![1],
                    setup: None,
                    position: position.clone(),
                }),
                "01010100020101030104".into(),
            ),
            (
                ToGuest::Proposal(Proposed {
                    options: vec![5],
                    start: Begin {
                        fixed: vec![1],
                        setup: None,
                        position: position.clone(),
                    },
                }),
                "060105010100020101030104".into(),
            ),
            (
                ToGuest::Chat(ChatLine::new("x", true, "y")),
                "070178010179".into(),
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
            score: Score {
                wins: vec![("\u{7}".to_owned(), 1)],
                ..Score::default()
            },
            ..Roster::default()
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
        assert_eq!(roster.score.to_string(), "\u{fffd} (1)");
        let line = ChatLine {
            name: "a\r".to_owned(),
            is_hosts: true,
            text: "\u{1b}[2J\nb".to_owned(),
        };
        let Ok(ToGuest::Chat(line)) = ToGuest::decode(&encode(&ToGuest::Chat(line))) else {
            panic!("no line")
        };
        assert_eq!(line.to_string(), "a : \u{fffd}[2J b");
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
        assert_eq!(
            ToGuest::decode(&encode(&sent)),
            Err(MessageError::ImpossibleRoster)
        );
    }
}

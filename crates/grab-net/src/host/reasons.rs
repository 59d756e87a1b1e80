//! Why a host loses a guest, sends it away, or refuses its move.

use grab_match::Refusal;
use grab_play::GameKind;

use crate::limits::{HOST_MESSAGE, WATCHERS};
use crate::link::LinkError;
use crate::wire::MessageError;

/// The largest record that a guest can be sent, in MiB.
pub(super) const RECORD_MIB: usize = HOST_MESSAGE >> 20;

/// Why a connection has ended, in words for the host.
#[derive(Debug, thiserror::Error)]
pub(super) enum Disconnection {
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error(transparent)]
    BadMessage(#[from] MessageError),
    #[error("the code was wrong")]
    WrongCode,
    #[error("it did not say hello")]
    NoHello,
    #[error("it sent too many messages")]
    TooManyMessages,
    #[error("it fell too far behind")]
    FellBehind,
}

impl Disconnection {
    /// Whether a stranger whose connection ends like this may be a friend who needs the host's help.
    pub(super) fn is_worth_reporting(&self) -> bool {
        matches!(
            self,
            Self::WrongCode | Self::Link(LinkError::OtherVersion { .. })
        )
    }
}

/// Why the host closes a connection, in words for the guest. "It" is the host.
#[derive(Debug, thiserror::Error)]
pub(super) enum Dismissal {
    #[error("its game is {}, so join with a robot for that", .0.title())]
    OtherGame(GameKind),
    #[error("it has no free seat and {WATCHERS} watchers, which is the limit")]
    Full,
    #[error("you have joined again from elsewhere")]
    JoinedAgain,
    #[error("it has removed you from the lobby")]
    Removed,
    #[error("it has closed the lobby")]
    LobbyClosed,
    #[error("a move was garbled")]
    GarbledMove,
    #[error(transparent)]
    BadMessage(MessageError),
    #[error(
        "{}, but the record is over {RECORD_MIB} MiB, which is too large to send; ask the host for its file",
        describe_end(.winner.as_deref())
    )]
    RecordTooLarge { winner: Option<String> },
}

fn describe_end(winner: Option<&str>) -> String {
    match winner {
        Some(name) => format!("{name} won"),
        None => "the game is over".to_owned(),
    }
}

/// Why a guest's move is not played, in words for the guest. `I` is the game's kind of illegal move.
#[derive(Debug, thiserror::Error)]
pub(super) enum MoveRefusal<I> {
    #[error("you have no seat")]
    NoSeat,
    #[error("it is not your turn")]
    NotYourTurn,
    #[error("the position has changed")]
    Outdated,
    #[error(transparent)]
    Match(Refusal<I>),
}

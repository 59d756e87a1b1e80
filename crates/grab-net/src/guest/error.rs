//! What can go wrong for a guest.

use std::io;

use grab_game::text::plain;
use grab_play::GameKind;

use crate::address::Address;
use crate::link::LinkError;
use crate::system::SystemError;
use crate::wire::MessageError;

/// Why a guest cannot join, go on, or send something.
#[derive(Clone, Debug, thiserror::Error)]
pub enum GuestError {
    /// This machine cannot play over a network.
    #[error(transparent)]
    System(#[from] SystemError),
    /// Connecting has failed in a way that another try would not mend.
    #[error("cannot join {address}: {cause}")]
    CannotJoin {
        /// The host.
        address: Address,
        /// Why.
        cause: ConnectError,
    },
    /// The guest's patience has run out.
    #[error("cannot reach the host at {address} ({cause}); {}", how_to_reach(*.has_begun))]
    Unreachable {
        /// The host.
        address: Address,
        /// How the last try ended.
        cause: ConnectError,
        /// Whether the guest has been in the running game.
        has_begun: bool,
    },
    /// The host has sent the guest away, for this reason.
    #[error("the host closed the connection: {}", plain(.0, 2000))]
    Dismissed(String),
    /// The host has broken the protocol or the rules.
    #[error("the host sent something impossible ({0}); check that both have the latest Grab")]
    BadMessage(MessageError),
    /// The host's game has this name, which this build does not know.
    #[error(
        "the host plays `{}`, which this Grab lacks, so update Grab on this machine",
        plain(.0, 40)
    )]
    UnknownGame(String),
    /// The host has not begun, or plays another game than this one.
    #[error("the host has begun no game of {}", .0.title())]
    NotBegun(GameKind),
    /// The guest was cut off from a game, and the host no longer keeps that game's end for it.
    #[error("the game has ended while the connection was down; join again for the next one")]
    MissedTheEnd,
    /// The guest has said more than the chat allows.
    #[error("you are writing too fast; wait a second")]
    TooTalkative,
    /// The connection is down just now.
    #[error("there is no connection to the host")]
    NotConnected,
    /// The guest's last move is still on its way.
    #[error("the host has not answered yet")]
    NotAnswered,
}

fn how_to_reach(has_begun: bool) -> &'static str {
    if has_begun {
        "once it is hosting again, join in the same way to go on"
    } else {
        "check the address, that the game is being hosted, and the host's firewall"
    }
}

impl From<MessageError> for GuestError {
    fn from(problem: MessageError) -> Self {
        Self::BadMessage(problem)
    }
}

/// Why one try to connect to a host has failed.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ConnectError {
    /// The machine's name cannot be looked up.
    #[error("no machine has that name")]
    UnknownMachine,
    /// The handshake did not finish in time.
    #[error("no answer came")]
    NoAnswer,
    /// The connection or the handshake has failed.
    #[error(transparent)]
    Link(#[from] LinkError),
    /// The guest was in a running game, and the host has opened another since.
    #[error("it is hosting another game now")]
    AnotherGame,
    /// No key can be made for the guest.
    #[error(transparent)]
    System(#[from] SystemError),
}

impl ConnectError {
    /// Whether another try would end the same way.
    pub(super) fn is_final(&self) -> bool {
        match self {
            Self::UnknownMachine | Self::NoAnswer => false,
            Self::Link(error) => error.is_final(),
            Self::AnotherGame | Self::System(_) => true,
        }
    }
}

impl From<io::Error> for ConnectError {
    fn from(error: io::Error) -> Self {
        Self::Link(error.into())
    }
}

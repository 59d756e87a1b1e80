//! Why a connection fails.

use std::fmt;
use std::io::{self, ErrorKind};

use crate::limits::SILENCE;

/// The other side of a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Peer {
    /// The machine that hosts the game.
    Host,
    /// A machine that joins it.
    Guest,
}

impl fmt::Display for Peer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Peer::Host => "the host",
            Peer::Guest => "the guest",
        })
    }
}

/// Why a connection did not come up, or has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    /// The peer has closed it.
    #[error("the connection was closed")]
    Closed,
    /// The socket has failed in another way.
    #[error("{0}")]
    Socket(ErrorKind),
    /// The peer has sent nothing for too long.
    #[error("nothing came for {} seconds", SILENCE.as_secs())]
    Silent,
    /// The peer has read nothing for too long.
    #[error("nothing was taken in for {} seconds", SILENCE.as_secs())]
    Stalled,
    /// A frame or a message is over the limit.
    #[error("a message was too large")]
    TooLarge,
    /// A frame cannot be decrypted.
    #[error("a message was damaged on its way")]
    Damaged,
    /// The peer's first bytes are no greeting.
    #[error("what answers there is not Grab; check the address and the port")]
    NotGrab,
    /// The peer speaks another version of the protocol.
    #[error(
        "{peer} speaks network protocol {theirs} and this Grab speaks {ours}, so {}",
        who_must_update(*.peer, *.theirs, *.ours)
    )]
    OtherVersion {
        /// Who the peer is.
        peer: Peer,
        /// Its version.
        theirs: u16,
        /// This build's version.
        ours: u16,
    },
    /// The host has refused this guest's code.
    #[error("the code is wrong; ask the host for it")]
    WrongCode,
}

fn who_must_update(peer: Peer, theirs: u16, ours: u16) -> String {
    if theirs > ours {
        "update Grab on this machine".to_owned()
    } else {
        format!("{peer} must update Grab")
    }
}

impl LinkError {
    /// Whether another try would end the same way.
    pub(crate) fn is_final(self) -> bool {
        matches!(
            self,
            Self::NotGrab | Self::OtherVersion { .. } | Self::WrongCode
        )
    }
}

impl From<io::Error> for LinkError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            // The codec reports a frame over its limit as invalid data, and one that is cut short as "other".
            ErrorKind::InvalidData => Self::TooLarge,
            ErrorKind::BrokenPipe
            | ErrorKind::ConnectionAborted
            | ErrorKind::ConnectionReset
            | ErrorKind::UnexpectedEof
            | ErrorKind::Other => Self::Closed,
            kind => Self::Socket(kind),
        }
    }
}

impl From<snow::Error> for LinkError {
    fn from(_: snow::Error) -> Self {
        Self::Damaged
    }
}

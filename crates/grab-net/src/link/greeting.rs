//! The first 12 bytes in each direction, which no version may change: a mark, and the sender's version twice.

use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;

use super::error::{LinkError, Peer};

/// The version of the network protocol that this build speaks. Any change to a message needs a new one.
pub const PROTOCOL_VERSION: u16 = 2;
const MARK: &[u8; 8] = b"GRABNET\n";

/// What one side says first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Greeting {
    version: u16,
}

impl Greeting {
    pub(super) const OURS: Self = Self {
        version: PROTOCOL_VERSION,
    };

    pub(super) fn bytes(self) -> Vec<u8> {
        let version = self.version.to_be_bytes();
        [&MARK[..], &version, &version].concat()
    }

    pub(super) async fn read(stream: &mut TcpStream) -> Result<Self, LinkError> {
        let mut mark = [0; MARK.len()];
        stream.read_exact(&mut mark).await?;
        if mark != *MARK {
            return Err(LinkError::NotGrab);
        }
        let _first_copy = stream.read_u16().await?;
        Ok(Self {
            version: stream.read_u16().await?,
        })
    }

    /// Checks that the `peer` who sent this speaks our version, and otherwise says who should update.
    pub(super) fn check(self, peer: Peer) -> Result<(), LinkError> {
        if self.version == PROTOCOL_VERSION {
            return Ok(());
        }
        Err(LinkError::OtherVersion {
            peer,
            theirs: self.version,
            ours: PROTOCOL_VERSION,
        })
    }
}

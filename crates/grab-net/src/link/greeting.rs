//! The first 12 bytes in each direction, which no version may change: a mark, and the sender's version twice.

use std::cmp::Ordering;

use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;

use super::Break;

/// The version of the network protocol that this build speaks. Any change to a message needs a new one.
pub const PROTOCOL_VERSION: u16 = 1;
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

    pub(super) async fn read(stream: &mut TcpStream) -> Result<Self, Break> {
        let mut mark = [0; MARK.len()];
        stream.read_exact(&mut mark).await?;
        if mark != *MARK {
            return Err(Break::Final(
                "what answers there is not Grab; check the address and the port".to_owned(),
            ));
        }
        let _first_copy = stream.read_u16().await?;
        Ok(Self {
            version: stream.read_u16().await?,
        })
    }

    /// Checks that the `peer` who sent this speaks our version, and otherwise says who should update.
    pub(super) fn check(self, peer: &str) -> Result<(), Break> {
        let theirs = self.version;
        let cure = match theirs.cmp(&PROTOCOL_VERSION) {
            Ordering::Equal => return Ok(()),
            Ordering::Greater => "update Grab on this machine".to_owned(),
            Ordering::Less => format!("{peer} must update Grab"),
        };
        Err(Break::Final(format!(
            "{peer} speaks network protocol {theirs} and this Grab speaks {PROTOCOL_VERSION}, so {cure}"
        )))
    }
}

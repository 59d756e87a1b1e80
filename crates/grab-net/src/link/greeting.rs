//! The first bytes in each direction, which no version may change: a mark, and the versions that the sender speaks.

use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;

use super::Break;

/// The newest version of the network protocol that this build speaks. Any change to a message needs a new one.
pub const PROTOCOL_VERSION: u16 = 1;
const OLDEST_VERSION: u16 = 1;
const MARK: &[u8; 8] = b"GRABNET\n";

/// The versions that one side speaks. Both use the newest that they share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Greeting {
    oldest: u16,
    newest: u16,
}

impl Greeting {
    pub(super) const OURS: Self = Self {
        oldest: OLDEST_VERSION,
        newest: PROTOCOL_VERSION,
    };

    pub(super) fn bytes(self) -> Vec<u8> {
        [
            &MARK[..],
            &self.oldest.to_be_bytes(),
            &self.newest.to_be_bytes(),
        ]
        .concat()
    }

    pub(super) async fn read(stream: &mut TcpStream) -> Result<Self, Break> {
        let mut mark = [0; MARK.len()];
        stream.read_exact(&mut mark).await?;
        if mark != *MARK {
            return Err(Break::Final(
                "what answers there is not Grab; check the address and the port".to_owned(),
            ));
        }
        Ok(Self {
            oldest: stream.read_u16().await?,
            newest: stream.read_u16().await?,
        })
    }

    /// Checks that the `peer` who sent this shares a version with us, and otherwise says who should update.
    pub(super) fn check(self, peer: &str) -> Result<(), Break> {
        let theirs = self.newest;
        let cure = if self.oldest > PROTOCOL_VERSION {
            "update Grab on this machine".to_owned()
        } else if theirs < OLDEST_VERSION {
            format!("{peer} must update Grab")
        } else {
            return Ok(());
        };
        Err(Break::Final(format!(
            "{peer} speaks network protocol {theirs} and this Grab speaks {PROTOCOL_VERSION}, so {cure}"
        )))
    }
}

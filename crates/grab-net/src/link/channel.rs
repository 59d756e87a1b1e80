//! Messages of any size over Noise frames of at most 64 KiB.
//!
//! A frame is a 16-bit length and that many encrypted bytes: a flag that says whether the message goes on in the next
//! frame, and a piece of it. An empty message is a heartbeat.

use std::sync::Arc;

use bytes::Bytes;
use futures_util::{SinkExt, StreamExt};
use snow::{HandshakeState, StatelessTransportState};
use tokio::net::TcpStream;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::time::timeout;
use tokio_util::codec::{FramedRead, FramedWrite, LengthDelimitedCodec};

use super::error::LinkError;
use crate::limits::SILENCE;

/// The flag and the authentication tag.
const OVERHEAD: usize = 1 + 16;
const LONGEST_PIECE: usize = u16::MAX as usize - OVERHEAD;
/// How much of a message goes into one frame. Small pieces let a slow line show that it is alive.
const PIECE: usize = 16 << 10;

/// A connection cut into frames.
pub(super) struct Frames {
    pub reader: FramedRead<OwnedReadHalf, LengthDelimitedCodec>,
    pub writer: FramedWrite<OwnedWriteHalf, LengthDelimitedCodec>,
}

impl Frames {
    /// Takes in no frame that is longer than `longest`.
    pub(super) fn new(stream: TcpStream, longest: usize) -> Self {
        let (reader, writer) = stream.into_split();
        let mut codec = LengthDelimitedCodec::builder();
        let writer = codec.length_field_type::<u16>().new_write(writer);
        Self {
            reader: codec.max_frame_length(longest).new_read(reader),
            writer,
        }
    }

    /// Goes on under the keys of a finished handshake, taking in messages of up to `limit` bytes.
    pub(super) fn encrypt(
        mut self,
        noise: HandshakeState,
        limit: usize,
    ) -> Result<(Inbound, Outbound), LinkError> {
        let keys = Arc::new(noise.into_stateless_transport_mode()?);
        self.reader
            .decoder_mut()
            .set_max_frame_length(limit.min(LONGEST_PIECE) + OVERHEAD);
        let inbound = Inbound {
            frames: self.reader,
            keys: Arc::clone(&keys),
            nonce: 0,
            message: Vec::new(),
            limit,
        };
        let outbound = Outbound {
            frames: self.writer,
            keys,
            nonce: 0,
        };
        Ok((inbound, outbound))
    }
}

/// The half of a connection that receives.
pub(crate) struct Inbound {
    frames: FramedRead<OwnedReadHalf, LengthDelimitedCodec>,
    keys: Arc<StatelessTransportState>,
    nonce: u64,
    message: Vec<u8>,
    limit: usize,
}

impl Inbound {
    /// Waits for one frame. Returns a message if the frame completes one, and `None` for a heartbeat or an earlier piece.
    pub(crate) async fn receive(&mut self) -> Result<Option<Vec<u8>>, LinkError> {
        let Ok(next) = timeout(SILENCE, self.frames.next()).await else {
            return Err(LinkError::Silent);
        };
        let frame = next.ok_or(LinkError::Closed)??;
        self.decrypt(&frame)
    }

    /// Decrypts a frame, with the same result as [`receive`](Self::receive).
    pub(super) fn decrypt(&mut self, frame: &[u8]) -> Result<Option<Vec<u8>>, LinkError> {
        let mut clear = vec![0; frame.len()];
        let length = self.keys.read_message(self.nonce, frame, &mut clear)?;
        self.nonce += 1;
        let (&goes_on, piece) = clear[..length].split_first().ok_or(snow::Error::Input)?;
        if self.message.len() + piece.len() > self.limit {
            return Err(LinkError::TooLarge);
        }
        self.message.extend_from_slice(piece);
        if goes_on != 0 || self.message.is_empty() {
            return Ok(None);
        }
        Ok(Some(std::mem::take(&mut self.message)))
    }
}

/// The half of a connection that sends. Dropping it tells the peer that nothing more will come.
pub(crate) struct Outbound {
    frames: FramedWrite<OwnedWriteHalf, LengthDelimitedCodec>,
    keys: Arc<StatelessTransportState>,
    nonce: u64,
}

impl Outbound {
    /// Sends a message, or with no bytes a heartbeat.
    pub(crate) async fn send(&mut self, mut message: &[u8]) -> Result<(), LinkError> {
        loop {
            let (piece, rest) = message.split_at(message.len().min(PIECE));
            let mut frame = vec![0; piece.len() + OVERHEAD];
            let goes_on = u8::from(!rest.is_empty());
            let clear = [&[goes_on], piece].concat();
            self.keys.write_message(self.nonce, &clear, &mut frame)?;
            self.nonce += 1;
            timeout(SILENCE, self.frames.send(Bytes::from(frame)))
                .await
                .map_err(|_| LinkError::Stalled)??;
            if rest.is_empty() {
                return Ok(());
            }
            message = rest;
        }
    }
}

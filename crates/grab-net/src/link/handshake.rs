//! The handshake, in which the guest proves the code and its own key.
//!
//! In the pattern XNpsk3 nothing depends on the code until the guest's last message, which is already encrypted by a
//! key exchange. So neither listening in nor connecting to a host yields anything to test guesses against.

use bytes::Bytes;
use futures_util::{SinkExt, StreamExt};
use snow::HandshakeState;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::channel::{Frames, Inbound, Outbound};
use super::error::{LinkError, Peer};
use super::greeting::Greeting;
use crate::code::{GameId, Key};
use crate::limits;

const PATTERN: &str = "Noise_XNpsk3_25519_ChaChaPoly_BLAKE2s";
const CODE_POSITION: u8 = 3;
/// No message of the handshake is longer.
const LONGEST: usize = 128;

/// A guest's side of the handshake, once the host has named its game.
pub(crate) struct GuestHandshake {
    stream: TcpStream,
    prologue: Vec<u8>,
    pub game: GameId,
}

impl GuestHandshake {
    /// Exchanges greetings.
    pub(crate) async fn greet(mut stream: TcpStream) -> Result<Self, LinkError> {
        stream.set_nodelay(true)?;
        stream.write_all(&Greeting::OURS.bytes()).await?;
        let host = Greeting::read(&mut stream).await?;
        host.check(Peer::Host)?;
        let mut game = GameId::default();
        stream.read_exact(&mut game).await?;
        Ok(Self {
            stream,
            prologue: prologue(Greeting::OURS, host, &game),
            game,
        })
    }

    /// Proves the code and the guest's key, and hears that the host knows the code too.
    pub(crate) async fn enter(
        self,
        code: &Key,
        own: &Key,
    ) -> Result<(Inbound, Outbound), LinkError> {
        let noise = builder(&self.prologue, code)?
            .local_private_key(own)?
            .build_initiator()?;
        let mut exchange = Exchange {
            frames: Frames::new(self.stream, LONGEST),
            noise,
        };
        exchange.send().await?;
        exchange.receive().await?;
        exchange.send().await?;
        let verdict = exchange.next_frame().await?;
        if verdict.is_empty() {
            return Err(LinkError::WrongCode);
        }
        let (mut inbound, outbound) = exchange
            .frames
            .encrypt(exchange.noise, limits::HOST_MESSAGE)?;
        inbound.decrypt(&verdict)?;
        Ok((inbound, outbound))
    }
}

/// A host's side of the handshake, once a stranger has offered proof of the code.
pub(crate) struct HostHandshake {
    exchange: Exchange,
    proof: Bytes,
}

impl HostHandshake {
    /// Goes through the handshake up to the proof.
    pub(crate) async fn answer(
        mut stream: TcpStream,
        game: &GameId,
        code: &Key,
    ) -> Result<Self, LinkError> {
        stream.set_nodelay(true)?;
        let guest = Greeting::read(&mut stream).await?;
        stream
            .write_all(&[&Greeting::OURS.bytes()[..], game].concat())
            .await?;
        guest.check(Peer::Guest)?;
        let noise = builder(&prologue(guest, Greeting::OURS, game), code)?.build_responder()?;
        let mut exchange = Exchange {
            frames: Frames::new(stream, LONGEST),
            noise,
        };
        exchange.receive().await?;
        exchange.send().await?;
        Ok(Self {
            proof: exchange.next_frame().await?,
            exchange,
        })
    }

    /// The guest's public key, if it knows the code.
    pub(crate) fn check(&mut self) -> Option<Key> {
        self.exchange
            .noise
            .read_message(&self.proof, &mut [0; LONGEST])
            .ok()?;
        self.exchange.noise.get_remote_static()?.try_into().ok()
    }

    /// Tells the stranger that the code is wrong, with an empty frame.
    pub(crate) async fn refuse(mut self) -> Result<(), LinkError> {
        Ok(self.exchange.frames.writer.send(Bytes::new()).await?)
    }

    /// Tells the guest that the code is right, with the first encrypted frame.
    pub(crate) async fn admit(self) -> Result<(Inbound, Outbound), LinkError> {
        let (inbound, mut outbound) = self
            .exchange
            .frames
            .encrypt(self.exchange.noise, limits::GUEST_MESSAGE)?;
        outbound.send(&[]).await?;
        Ok((inbound, outbound))
    }
}

/// A connection while the handshake's messages go back and forth.
struct Exchange {
    frames: Frames,
    noise: HandshakeState,
}

impl Exchange {
    async fn send(&mut self) -> Result<(), LinkError> {
        let mut message = [0; LONGEST];
        let length = self.noise.write_message(&[], &mut message)?;
        let frame = Bytes::copy_from_slice(&message[..length]);
        Ok(self.frames.writer.send(frame).await?)
    }

    async fn next_frame(&mut self) -> Result<Bytes, LinkError> {
        let frame = self.frames.reader.next().await.ok_or(LinkError::Closed)??;
        Ok(frame.freeze())
    }

    async fn receive(&mut self) -> Result<(), LinkError> {
        let message = self.next_frame().await?;
        self.noise.read_message(&message, &mut [0; LONGEST])?;
        Ok(())
    }
}

/// All that was sent in the clear. The handshake fails if the two sides saw it differently.
fn prologue(guest: Greeting, host: Greeting, game: &GameId) -> Vec<u8> {
    [&guest.bytes()[..], &host.bytes(), game].concat()
}

fn builder<'a>(prologue: &'a [u8], code: &'a Key) -> Result<snow::Builder<'a>, snow::Error> {
    snow::Builder::new(PATTERN.parse()?)
        .prologue(prologue)?
        .psk(CODE_POSITION, code)
}

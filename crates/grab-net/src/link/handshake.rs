//! The handshake, in which the guest proves the code and its own key.
//!
//! In the pattern XNpsk3 nothing depends on the code until the guest's last message, which is already encrypted by a
//! key exchange. So neither listening in nor connecting to a host yields anything to test guesses against.

use bytes::Bytes;
use futures_util::{SinkExt, StreamExt};
use snow::HandshakeState;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::Break;
use super::channel::{Frames, Inbound, Outbound};
use super::greeting::Greeting;
use crate::code::{GameId, Key};
use crate::limits;

const PATTERN: &str = "Noise_XNpsk3_25519_ChaChaPoly_BLAKE2s";
const CODE_POSITION: u8 = 3;
/// No message of the handshake is longer.
const LONGEST: usize = 128;

/// A guest's connection, on which the host has named its game.
pub(crate) struct Knocking {
    stream: TcpStream,
    prologue: Vec<u8>,
    pub game: GameId,
}

impl Knocking {
    /// Exchanges greetings.
    pub(crate) async fn greet(mut stream: TcpStream) -> Result<Self, Break> {
        stream.set_nodelay(true)?;
        stream.write_all(&Greeting::OURS.bytes()).await?;
        let host = Greeting::read(&mut stream).await?;
        host.check("the host")?;
        let mut game = GameId::default();
        stream.read_exact(&mut game).await?;
        Ok(Self {
            stream,
            prologue: prologue(Greeting::OURS, host, &game),
            game,
        })
    }

    /// Proves the code and the guest's key, and hears that the host knows the code too.
    pub(crate) async fn enter(self, code: &Key, own: &Key) -> Result<(Inbound, Outbound), Break> {
        let noise = builder(&self.prologue, code)?
            .local_private_key(own)?
            .build_initiator()?;
        let mut shake = Shake {
            frames: Frames::new(self.stream, LONGEST),
            noise,
        };
        shake.send().await?;
        shake.receive().await?;
        shake.send().await?;
        let verdict = shake.next_frame().await?;
        if verdict.is_empty() {
            return Err(Break::Final(
                "the code is wrong; ask the host for it".to_owned(),
            ));
        }
        let (mut inbound, outbound) = shake.frames.encrypt(shake.noise, limits::HOST_MESSAGE)?;
        inbound.open(&verdict)?;
        Ok((inbound, outbound))
    }
}

/// A host's connection, on which a stranger has offered proof of the code.
pub(crate) struct Knocked {
    shake: Shake,
    proof: Bytes,
}

impl Knocked {
    /// Goes through the handshake up to the proof.
    pub(crate) async fn answer(
        mut stream: TcpStream,
        game: &GameId,
        code: &Key,
    ) -> Result<Self, Break> {
        stream.set_nodelay(true)?;
        let guest = Greeting::read(&mut stream).await.map_err(Break::lost)?;
        stream
            .write_all(&[&Greeting::OURS.bytes()[..], game].concat())
            .await?;
        guest.check("the guest")?;
        let noise = builder(&prologue(guest, Greeting::OURS, game), code)?.build_responder()?;
        let mut shake = Shake {
            frames: Frames::new(stream, LONGEST),
            noise,
        };
        shake.receive().await?;
        shake.send().await?;
        Ok(Self {
            proof: shake.next_frame().await?,
            shake,
        })
    }

    /// The guest's public key, if it knows the code.
    pub(crate) fn check(&mut self) -> Option<Key> {
        self.shake
            .noise
            .read_message(&self.proof, &mut [0; LONGEST])
            .ok()?;
        self.shake.noise.get_remote_static()?.try_into().ok()
    }

    /// Tells the stranger that the code is wrong, with an empty frame.
    pub(crate) async fn refuse(mut self) -> Result<(), Break> {
        Ok(self.shake.frames.writer.send(Bytes::new()).await?)
    }

    /// Tells the guest that the code is right, with the first encrypted frame.
    pub(crate) async fn admit(self) -> Result<(Inbound, Outbound), Break> {
        let (inbound, mut outbound) = self
            .shake
            .frames
            .encrypt(self.shake.noise, limits::GUEST_MESSAGE)?;
        outbound.send(&[]).await?;
        Ok((inbound, outbound))
    }
}

struct Shake {
    frames: Frames,
    noise: HandshakeState,
}

impl Shake {
    async fn send(&mut self) -> Result<(), Break> {
        let mut message = [0; LONGEST];
        let length = self.noise.write_message(&[], &mut message)?;
        Ok(self
            .frames
            .writer
            .send(Bytes::copy_from_slice(&message[..length]))
            .await?)
    }

    async fn next_frame(&mut self) -> Result<Bytes, Break> {
        Ok(self
            .frames
            .reader
            .next()
            .await
            .ok_or_else(Break::closed)??
            .freeze())
    }

    async fn receive(&mut self) -> Result<(), Break> {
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

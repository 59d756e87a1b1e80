//! A guest written from the protocol's description alone, which can send what a real one never would.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

pub(crate) const GREETING: &[u8; 12] = b"GRABNET\n\0\x02\0\x02";
/// [`CODE`](crate::support::CODE) as the protocol reads it.
const CODE: &[u8] = b"0pensesame";

pub(crate) fn connect(host: SocketAddr) -> TcpStream {
    let stream = TcpStream::connect(host).unwrap();
    stream
        .set_read_timeout(Some(Duration::from_secs(120)))
        .unwrap();
    stream
}

/// Reads until the other side closes the connection.
#[track_caller]
pub(crate) fn await_close(stream: &mut TcpStream) {
    let error = io::copy(stream, &mut io::sink())
        .err()
        .map(|error| error.kind());
    assert!(
        !matches!(
            error,
            Some(io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut)
        ),
        "it stays open"
    );
}

fn framed(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u16).to_be_bytes(), bytes].concat()
}

fn read_frame(stream: &mut TcpStream) -> Option<Vec<u8>> {
    let mut length = [0; 2];
    stream.read_exact(&mut length).ok()?;
    let mut frame = vec![0; u16::from_be_bytes(length).into()];
    stream.read_exact(&mut frame).ok().map(|()| frame)
}

/// The code, stretched for one game.
pub(crate) struct CodeKey {
    host: SocketAddr,
    key: [u8; 32],
}

impl CodeKey {
    pub(crate) fn new(host: SocketAddr) -> Self {
        let costs = argon2::Params::new(19_456, 2, 1, None).unwrap();
        let mut key = [0; 32];
        argon2::Argon2::from(costs)
            .hash_password_into(CODE, &greet(host).1[GREETING.len()..], &mut key)
            .unwrap();
        Self { host, key }
    }

    /// Gets in with a key made from `number`, and asks to play a game under this name.
    pub(crate) fn enter(&self, number: u8, name: &str, game: &str) -> RawGuest {
        let (mut stream, answer) = greet(self.host);
        let prologue = [&GREETING[..], &answer].concat();
        let own = [number; 32];
        let mut buffer = [0; 200];
        let builder = snow::Builder::new("Noise_XNpsk3_25519_ChaChaPoly_BLAKE2s".parse().unwrap());
        let builder = builder
            .prologue(&prologue)
            .unwrap()
            .psk(3, &self.key)
            .unwrap();
        let mut noise = builder
            .local_private_key(&own)
            .unwrap()
            .build_initiator()
            .unwrap();
        while !noise.is_handshake_finished() {
            if noise.is_my_turn() {
                let length = noise.write_message(&[], &mut buffer).unwrap();
                stream.write_all(&framed(&buffer[..length])).unwrap();
            } else {
                noise
                    .read_message(&read_frame(&mut stream).unwrap(), &mut buffer)
                    .unwrap();
            }
        }
        let mut raw = RawGuest {
            stream,
            noise: noise.into_transport_mode().unwrap(),
        };
        assert_eq!(raw.receive(), Some(Vec::new()));
        let hello = 0;
        let human = 0;
        let no_parameters = 0;
        let no_colour = 0;
        let seat = [
            &[name.len() as u8],
            name.as_bytes(),
            &[human, no_parameters, no_colour],
        ]
        .concat();
        raw.send(&[&[hello], &seat[..], &[1, game.len() as u8], game.as_bytes()].concat());
        raw
    }
}

fn greet(host: SocketAddr) -> (TcpStream, [u8; 28]) {
    let mut stream = connect(host);
    let mut answer = [0; 28];
    stream.write_all(GREETING).unwrap();
    stream.read_exact(&mut answer).unwrap();
    assert!(answer.starts_with(GREETING));
    (stream, answer)
}

/// A connection that has been let in.
pub(crate) struct RawGuest {
    pub(crate) stream: TcpStream,
    noise: snow::TransportState,
}

impl RawGuest {
    /// The next frame's bytes, for a piece of a message.
    pub(crate) fn seal(&mut self, piece: &[u8], goes_on: bool) -> Vec<u8> {
        let mut frame = vec![0; piece.len() + 17];
        self.noise
            .write_message(&[&[u8::from(goes_on)], piece].concat(), &mut frame)
            .unwrap();
        framed(&frame)
    }

    /// The host may have closed the connection already, which the test finds out in other ways.
    pub(crate) fn write(&mut self, bytes: &[u8]) {
        let _ = self.stream.write_all(bytes);
    }

    pub(crate) fn send(&mut self, message: &[u8]) {
        let frame = self.seal(message, false);
        self.write(&frame);
    }

    /// The next message, unless the connection is closed.
    pub(crate) fn receive(&mut self) -> Option<Vec<u8>> {
        let mut message = Vec::new();
        loop {
            let frame = read_frame(&mut self.stream)?;
            let mut clear = vec![0; frame.len()];
            let length = self.noise.read_message(&frame, &mut clear).unwrap();
            message.extend(&clear[1..length]);
            if clear[0] == 0 {
                return Some(message);
            }
        }
    }
}

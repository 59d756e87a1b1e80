//! Positions and moves as the bytes that go to and from a library or a packed robot.

use grab_game::View;
use grab_match::Fault;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::ProtocolError;

/// Encodes plain data.
pub fn encode(data: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(data).expect("plain data can be written as postcard")
}

/// Encodes a frame. The buffer starts with room for a usual frame, since growing it would take as long as the
/// encoding.
pub fn encode_frame(view: &impl View) -> Vec<u8> {
    postcard::to_extend(&view.frame(), Vec::with_capacity(4096))
        .expect("plain data can be written as postcard")
}

/// Decodes what this program has encoded itself.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("this program reads what it writes")
}

/// Decodes a robot's move.
pub fn decode_move<M: DeserializeOwned>(bytes: &[u8]) -> Result<M, Fault> {
    postcard::from_bytes(bytes).map_err(|_| ProtocolError::UnknownMove.into())
}

//! Positions and moves as the bytes that cross the library boundary.

use grab_match::Fault;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::PluginError;

pub(crate) fn encode(data: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(data).expect("plain data can be written as postcard")
}

pub(crate) fn decode_move<M: DeserializeOwned>(bytes: &[u8]) -> Result<M, Fault> {
    postcard::from_bytes(bytes).map_err(|_| PluginError::UnknownMove.into())
}

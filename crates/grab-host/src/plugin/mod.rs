//! The host's side of the library boundary. Only child processes run this code.

#![allow(unsafe_code, reason = "this is the boundary with robot libraries")]

mod instance;
mod library;
mod staged;

use grab_match::{Fault, FaultKind};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) use self::instance::Instance;
pub(crate) use self::library::{Description, Library, RobotFolders};
pub use self::staged::{InProcess, SameBoard, Staged};

pub(crate) fn encode(data: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(data).expect("plain data can be written as postcard")
}

pub(crate) fn decode_move<M: DeserializeOwned>(bytes: &[u8]) -> Result<M, Fault> {
    postcard::from_bytes(bytes).map_err(|_| unknown_move())
}

fn unknown_move() -> Fault {
    Fault::new(
        FaultKind::Protocol,
        "chose a kind of move that this version does not know; update Grab",
    )
}

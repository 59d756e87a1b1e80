//! The private messages between a supervisor and its worker: postcard, each after its length.

use std::ffi::OsString;
use std::io::{self, Read, Write};

use grab_host::Staged;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::result::GameResult;
use crate::settings::Settings;

const MESSAGE_LIMIT: u32 = 32 << 20;

/// The file in the scratch folder that takes what robots print.
pub(super) const PRINTED: &str = "printed";

/// The first message to a worker. Each later one is a list of game numbers.
#[derive(Serialize, Deserialize)]
pub(super) struct Briefing {
    pub(super) settings: Settings,
    /// `None` for a robot that is a program of its own.
    pub(super) robots: Vec<Option<Staged>>,
    pub(super) scratch: OsString,
    pub(super) output_limit: u64,
}

/// The next games of a batch.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Delivery {
    pub(super) games: Vec<GameResult>,
    /// Whether the worker cannot vouch for the game after these, and has dropped the rest of the batch.
    pub(super) declined: bool,
}

pub(super) fn send(output: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let body = postcard::to_stdvec(message).map_err(io::Error::other)?;
    output.write_all(&[&(body.len() as u32).to_le_bytes(), body.as_slice()].concat())
}

pub(super) fn receive<T: DeserializeOwned>(input: &mut impl Read) -> io::Result<T> {
    let mut length = [0; 4];
    input.read_exact(&mut length)?;
    let mut body = vec![0; u32::from_le_bytes(length).min(MESSAGE_LIMIT) as usize];
    input.read_exact(&mut body)?;
    postcard::from_bytes(&body).map_err(io::Error::other)
}

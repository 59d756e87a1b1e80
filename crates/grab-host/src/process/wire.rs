//! The private messages between this program and its own children: postcard, each after its length.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::time::Duration;

use grab_game::{PlayerId, Seed};
use grab_match::{Fault, Thoughts};
use serde::{Deserialize, Serialize};

use crate::GameKind;
use crate::plugin::Description;

const MESSAGE_LIMIT: u32 = 64 << 20;

#[derive(Serialize, Deserialize)]
pub(super) enum Question {
    Describe,
    Start {
        game: GameKind,
        robot: String,
        parameters: BTreeMap<String, String>,
        seat: PlayerId,
        seed: Seed,
        move_time: Option<Duration>,
        fixed: Vec<u8>,
        frame: Vec<u8>,
    },
    Plan {
        frame: Vec<u8>,
        watched: bool,
    },
    Refused(String),
    End {
        frame: Vec<u8>,
    },
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Answer {
    pub(super) fault: Option<Fault>,
    pub(super) robots: Vec<Description>,
    pub(super) chosen: Vec<u8>,
    pub(super) thoughts: Thoughts,
}

pub(super) fn pack(message: &impl Serialize) -> Vec<u8> {
    let mut bytes =
        postcard::to_extend(message, vec![0; 4]).expect("plain data can be written as postcard");
    let length = bytes.len() as u32 - 4;
    bytes[..4].copy_from_slice(&length.to_le_bytes());
    bytes
}

pub(super) fn read(input: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    input.read_exact(&mut length)?;
    let length = u32::from_le_bytes(length);
    if length > MESSAGE_LIMIT {
        return Err(io::Error::new(
            io::ErrorKind::InvalidData,
            "wrote to a file descriptor that is not its own",
        ));
    }
    let mut bytes = vec![0; length as usize];
    input.read_exact(&mut bytes)?;
    Ok(bytes)
}

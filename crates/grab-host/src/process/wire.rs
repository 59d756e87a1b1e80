//! The private messages between this program and its own children.

use std::collections::BTreeMap;
use std::time::Duration;

use grab_game::{PlayerId, Seed};
use grab_match::{Fault, Thoughts};
use grab_play::GameKind;
use grab_protocol::Description;
use serde::{Deserialize, Serialize};

use crate::plugin::{RobotFolders, SandboxSettings};

#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    Describe,
    /// The child's file is a packed robot. This comes before `Start`.
    Compile(SandboxSettings),
    Start {
        game: GameKind,
        robot: String,
        folders: Option<RobotFolders>,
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
pub(super) struct Reply {
    pub(super) fault: Option<Fault>,
    pub(super) robots: Vec<Description>,
    /// The encoded move.
    pub(super) chosen: Vec<u8>,
    pub(super) thoughts: Thoughts,
}

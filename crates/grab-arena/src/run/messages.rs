//! The private messages between a supervisor and its worker.
//!
//! The supervisor sends a [`Briefing`], and then lists of game numbers. The worker answers each list with one or more
//! lists of results. An empty one says that it cannot vouch for its next game, and must be replaced.

use std::ffi::OsString;
use std::time::Duration;

use grab_host::Staged;
use serde::{Deserialize, Serialize};

use crate::settings::Settings;

/// The hidden first argument of a worker.
pub(super) const WORKER_ARGUMENT: &str = "__arena";
/// How long a batch should take: long enough that sending it costs little, and short enough that losing it does too.
pub(super) const BATCH_TIME: Duration = Duration::from_millis(100);

/// All that a worker needs in order to play.
#[derive(Serialize, Deserialize)]
pub(super) struct Briefing {
    pub(super) settings: Settings,
    /// The settings' line-ups, which are not serialised with them.
    pub(super) lineups: Vec<Vec<u8>>,
    /// `None` for a robot that plays apart.
    pub(super) robots: Vec<Option<Staged>>,
    pub(super) scratch: OsString,
    pub(super) output_limit: u64,
    /// Whether some robot has changed an earlier worker's process, and it is not known which.
    pub(super) seeks_culprit: bool,
}

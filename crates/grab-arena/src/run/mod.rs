//! Plays games on several cores.
//!
//! Each of `--jobs` is a thread here with a worker process, which loads the robots and plays whole games at full speed.
//! If the worker dies, comes near a limit or finds its process changed, nobody is blamed. The job plays that game again
//! *apart*: with a process for each robot, as the client does. That result counts.
//!
//! No game is delivered in which the machine failed a robot, or a robot's files changed.

mod apart;
mod backoff;
mod builds;
mod context;
mod error;
mod job;
mod messages;
mod noted;
mod pool;
mod queue;
mod referee;
mod seat_set;
mod status;
mod stopwatch;
mod supervisor;
mod watched;
mod worker;

pub(crate) use self::apart::check_starts;
pub(crate) use self::builds::BuildWatch;
pub(crate) use self::context::RunContext;
pub use self::error::RunError;
pub(crate) use self::noted::play_moves;
pub(crate) use self::pool::{job_count, play_games};
pub(crate) use self::referee::seat;
pub use self::worker::run_if_worker;

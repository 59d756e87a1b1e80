//! The one match loop, and the record that it keeps.
//!
//! A [`Match`] is a state machine without threads or I/O. The client, the command line, the arena, network play and
//! robot authors' own tests all drive it. Its [`Record`] is both the saved game and the replay.

#![forbid(unsafe_code)]

mod fault;
mod matches;
pub mod notation;
mod parameter;
mod record;
mod seated;
mod thoughts;

pub use fault::{Fault, FaultKind, Incident, Penalty};
pub use matches::{Match, Refusal, Summary};
pub use parameter::{Parameter, ParameterKind};
pub use record::{Event, RECORD_VERSION, Record, Seat, game_of_record};
pub use seated::{Brain, STRIKES, Seated, Start, play_out};
pub use thoughts::{Colour, Mark, Thoughts};

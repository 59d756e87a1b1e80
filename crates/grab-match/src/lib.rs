//! The one match loop, and the record that it keeps.
//!
//! A [`Match`] is a state machine without threads or I/O. The client, the command line, the arena, network play and
//! robot authors' own tests all drive it. Its [`Record`] is both the saved game and the replay.
//!
//! Items that these docs do not show serve Grab's own programs, and may change in any release.

#![forbid(unsafe_code)]

mod fault;
mod matches;
#[doc(hidden)]
pub mod notation;
mod parameter;
mod record;
mod retrace;
mod seated;
mod thoughts;

pub use fault::{Fault, FaultKind, Incident, Penalty, STRIKES};
pub use matches::{Match, Refusal, Summary};
#[doc(hidden)]
pub use parameter::{Parameter, ParameterKind};
#[doc(hidden)]
pub use record::game_of_record;
pub use record::{Event, RECORD_VERSION, Record, Seat};
#[doc(hidden)]
pub use retrace::Retrace;
pub use seated::Start;
#[doc(hidden)]
pub use seated::{Brain, Seated, play_out};
pub use thoughts::{Colour, Mark, Thoughts};

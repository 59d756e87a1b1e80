//! Test a robot with `cargo test`, in one process, where breakpoints and `println!` work as usual.
//!
//! | To | Use |
//! |---|---|
//! | try it in small, large and odd set-ups, as `grab-cli check` does | [`check`] |
//! | play it against others, installed ones included | [`Contender`], [`play`], [`wins`] |
//! | stop at the move that went wrong in a saved game | [`Rerun`] |
//! | read its notes and marks | [`watch`] |
//! | ask it about a position made by hand | each game's position builder, and `plan_move` itself |

mod check;
mod contender;
mod installed;
mod rerun;

pub use self::check::{Finding, Report, check, check_brain};
pub use self::contender::{Contender, play, wins};
pub use self::rerun::{Rerun, Step};
pub use crate::think::watch;
pub use grab_match::{
    Event, Fault, FaultKind, Incident, Mark, Match, Penalty, Record, Refusal, Seat, Summary,
    Thoughts,
};

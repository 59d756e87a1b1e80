//! Searches a robot's parameters for better values, and then checks those on fresh maps. `docs/tuning.md` is the manual.
//!
//! The search goes in *generations*. In each, several *candidates*, which are the robot with other values, face the
//! field on the same maps from the same seats. One log holds the games of the search and then those of the check. The
//! values are not logged, since they follow from the seed and the games before.

mod error;
mod fitness;
mod outcome;
mod play;
mod search;
mod space;
#[cfg(test)]
mod tests;
mod tuning;

pub use self::error::TuningError;
pub use self::outcome::{TunedParameter, TuningOutcome};
pub use self::tuning::{Tuning, TuningPlan};

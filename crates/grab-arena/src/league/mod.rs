//! A league: a standing table in a folder, which entries join and leave at any time. `docs/league.md` is the manual.
//!
//! The folder holds the list of entries, a copy of each one's build, and logs. Games are played in *batches*. A batch is
//! a tournament whose line-ups were chosen from the ratings so far, and has a log and a seed of its own. No run ever
//! adds to an earlier log, so runs need not know of each other, and one that is killed leaves nothing to mend.

mod applicant;
mod builds;
mod entering;
mod error;
mod folder;
mod history;
mod logs;
mod page;
mod pairing;
mod play;
mod results;
mod roster;
mod showcase;
mod standings;
#[cfg(test)]
mod tests;
mod text;

pub use self::entering::{Admission, Outcome};
pub use self::error::{LeagueError, RosterError};
pub use self::folder::{League, LeaguePlan};
pub use self::play::LeagueEvent;
pub use self::roster::Status;
pub use self::standings::{EntryStanding, Standings};

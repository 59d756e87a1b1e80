//! What a tournament showed: as data, as text and as a page.

mod breakdown;
mod chart;
mod data;
mod evidence;
pub(crate) mod figures;
mod html;
mod notes;
mod tally;
#[cfg(test)]
mod tests;
mod text;
mod watch;

pub(crate) use self::chart::{ChartedGame, Charts, NoChart};
pub use self::data::{Bin, Breakdown, Duel, FaultCount, Group, Loss, Numbers, Report, Standing};
pub(crate) use self::tally::{RobotTally, Tally};
pub(crate) use self::text::{fault_lines, table};

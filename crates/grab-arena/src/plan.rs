//! What the user asks of a tournament.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::keep::Keep;
use crate::measure::Measure;
use crate::shard::Shard;

/// Who meets whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// All meet equally often.
    #[default]
    AllAgainstAll,
    /// The first robot is in every game, and the others share the remaining seats.
    Gauntlet,
    /// The first two robots meet, or if there are more, each faces those on the same maps.
    Comparison,
}

/// How many games are played, in which format, and where they are logged.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TournamentPlan {
    /// The number of games in all shards together; for a comparison, the most.
    pub games: u64,
    /// The seats in each game. By default there are as many as robots, or the nearest number that the game allows.
    pub seats: Option<usize>,
    /// Who meets whom.
    pub format: Format,
    /// How many seeded moves begin each game. They are the same in all games of a map.
    pub openings: u32,
    /// What ratings and verdicts go by. The games do not depend on it.
    pub by: Measure,
    /// The part to play.
    pub shard: Shard,
    /// How many games are played at once. By default, one for each core.
    pub jobs: Option<NonZeroUsize>,
    /// The log to write, or to go on with.
    pub log: Option<PathBuf>,
    /// The games whose records are kept. With this, each robot plays in a process of its own.
    pub keep: Option<Keep>,
    /// Whether a tournament ends with the first game that has a fault. That game counts as one to keep.
    pub stop_on_fault: bool,
}

impl TournamentPlan {
    /// This many games of all against all, on every core and without a log.
    pub fn new(games: u64) -> Self {
        Self {
            games,
            seats: None,
            format: Format::default(),
            openings: 0,
            by: Measure::default(),
            shard: Shard::default(),
            jobs: None,
            log: None,
            keep: None,
            stop_on_fault: false,
        }
    }
}

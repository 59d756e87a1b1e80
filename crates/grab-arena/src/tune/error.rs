//! Why a robot cannot be tuned.

use grab_game::text::unknown;

use crate::text::line;
use crate::{LogError, RunError, TournamentError};

/// How a parameter gets something to search.
const DECLARE: &str = "give it a range, as in `#[param(min = 0, max = 10)]`, or `choices`";

/// Why a tuning cannot be set up or played.
#[derive(Debug, thiserror::Error)]
pub enum TuningError {
    /// None of the robot's parameters can be searched.
    #[error("{} has no parameter to search; mark a field, and {DECLARE}", line(.0))]
    NothingToSearch(String),
    /// The robot has no such parameter.
    #[error("{}", line(unknown("parameter", .typed, &Vec::from_iter(.known.iter().map(String::as_str)))))]
    UnknownParameter {
        /// The name, as typed.
        typed: String,
        /// The robot's parameters.
        known: Vec<String>,
    },
    /// This parameter was asked for, and cannot be searched.
    #[error("`{}` cannot be searched; {DECLARE}", line(.0))]
    NoRange(String),
    /// The number of games is out of range.
    #[error("this tuning takes {fewest} to {most} games, not {games}")]
    Games {
        /// The games that were asked for.
        games: u64,
        /// The fewest that make a generation.
        fewest: u64,
        /// The limit.
        most: u64,
    },
    /// The field has no robot, or leaves no room for the candidates.
    #[error("--field takes 1 to {0} robots")]
    FieldSize(usize),
    /// The settings do not suit the game.
    #[error(transparent)]
    Tournament(#[from] TournamentError),
    /// The log cannot be resumed or written.
    #[error(transparent)]
    Log(#[from] LogError),
    /// Playing has failed.
    #[error(transparent)]
    Run(#[from] RunError),
    /// The robot does not take a value from its own range.
    #[error(transparent)]
    Robot(#[from] grab_host::Error),
}

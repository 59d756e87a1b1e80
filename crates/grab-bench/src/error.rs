//! Why a measurement cannot be trusted, or made.

use std::path::PathBuf;

use grab_game::text::unknown;

#[derive(Debug, thiserror::Error)]
pub(crate) enum BenchError {
    #[error("run this with `cargo xtask bench`")]
    NoProgram,

    #[error("{}", unknown("part", name, known))]
    UnknownPart {
        name: String,
        known: Vec<&'static str>,
    },

    #[error("the robots' libraries are not in `robots/` beside {0}")]
    NoLibraries(PathBuf),

    #[error("`grab-cli {arguments}` failed")]
    CommandFailed { arguments: String },

    #[error("a league's table lacks games or entries")]
    FaultyLeague,

    #[error("a tournament had faults or lost games")]
    FaultyTournament,

    #[error("the plain engine refused its own robot's move")]
    PlainEngineRefused,

    #[error("the same games took {first} moves one way and {other} another")]
    DifferentGames { first: u64, other: u64 },

    #[error("{0} could not be packed; see the messages above")]
    NotPacked(String),
}

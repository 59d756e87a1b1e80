//! Why a task failed.

use std::io;
use std::path::PathBuf;

use serde_json::Value;

use crate::glibc::{BadVersion, Glibc};

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Io(#[from] io::Error),

    #[error(transparent)]
    Json(#[from] serde_json::Error),

    #[error("that is no command, or its arguments are wrong\n\n{usage}")]
    UnknownCommand { usage: &'static str },

    #[error("cannot run `{command}`: {cause}")]
    CannotRun { command: String, cause: io::Error },

    #[error("`{command}` failed")]
    CommandFailed { command: String },

    #[error("`{command}` failed\n{printed}")]
    CommandFailedWithOutput { command: String, printed: String },

    #[error("the build failed")]
    BuildFailed,

    #[error("the build made no `{0}`")]
    NotBuilt(String),

    #[error("cannot copy {path}: {cause}")]
    Copy { path: PathBuf, cause: io::Error },

    #[error("system packages are missing; install them with `sudo apt-get install {}`", .0.join(" "))]
    MissingPackages(Vec<&'static str>),

    #[error(
        "Rust cannot compile for {0}, which the site, packed robots and the tests need; run `rustup target add {0}`, \
         or install micromamba and run `cargo xtask setup` again"
    )]
    MissingTarget(&'static str),

    #[error("`{0}` was not found; install Python 3.10 or later")]
    NoPython(&'static str),

    #[error("`npm` was not found; install Node.js 20 or later")]
    NoNode,

    #[error("`dist` has no `{0}`; see `cargo xtask help`")]
    UnknownDistFlag(String),

    #[error(transparent)]
    BadGlibcVersion(#[from] BadVersion),

    #[error("{0} needs VCRUNTIME140.dll; unset RUSTFLAGS, which overrides .cargo/config.toml")]
    NeedsVisualCpp(PathBuf),

    #[error("{path} needs glibc {needed}; build on a system with glibc {floor}")]
    NeedsLaterGlibc {
        path: PathBuf,
        needed: Glibc,
        floor: Glibc,
    },

    #[error("{robot} did not play a clean game: {result}")]
    FaultyGame { robot: String, result: Value },

    #[error("{robot:?} comes from the wrong place: {path:?}")]
    MisplacedRobot {
        robot: String,
        path: Option<PathBuf>,
    },

    #[error("{cli} lists {listed} robots, not {expected}")]
    WrongRobotCount {
        cli: PathBuf,
        listed: usize,
        expected: usize,
    },

    #[error("there is no reference data in {folder}; it needs {}/", games.join("/ or "))]
    NoReferenceData { folder: PathBuf, games: Vec<String> },

    #[error("`cargo xtask slurm` takes no arguments")]
    SlurmArguments,

    #[error("the Slurm test cannot make its namespaces: {0}")]
    NoNamespaces(Box<Error>),

    #[error("the Slurm test failed; its logs are in {logs}")]
    SlurmFailed { logs: PathBuf },

    #[error("gave up waiting until {0}")]
    GaveUp(&'static str),

    #[error("the cluster gave\n{merged}\nbut one machine gives\n{alone}")]
    ClusterDiffers { merged: Value, alone: Value },

    #[error("the merge job's page lacks the standings")]
    PageWithoutStandings,

    #[error("a report lists no robots")]
    ReportWithoutRobots,
}

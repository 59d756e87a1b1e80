//! What stops a run.

use std::io;
use std::path::PathBuf;

use grab_game::Invalid;
use grab_host::Trouble;
use grab_match::Fault;

use crate::text::line;

/// Why a tournament's games cannot be played, or no more of them.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// The system refuses a thread.
    #[error("cannot start {jobs} jobs ({cause}); ask for fewer with --jobs")]
    TooManyJobs {
        /// How many were wanted.
        jobs: u64,
        /// What the system answered.
        cause: io::Error,
    },
    /// A robot fails each time that it is started.
    #[error("{} {}. No game was played; mend that robot or leave it out", line(.robot), line(.fault))]
    CannotStart {
        /// The robot's label.
        robot: String,
        /// Its last fault.
        fault: Fault,
    },
    /// This machine cannot run a robot.
    #[error("{}", line(.0))]
    Machine(Trouble),
    /// This machine cannot run a robot, and waiting has not helped.
    #[error("{}. No robot was blamed, and no game that it spoilt was counted", line(.0))]
    GaveUp(Trouble),
    /// Somebody has changed a file of a robot.
    #[error(
        "{} has changed, so {} is no longer the build that this run began with. No game of the new build was \
         counted. Put the file back to go on with the log, or start a new one. To edit a robot during a run, \
         enter a copy made with `grab-cli install PATH --as NAME`. If the robot wrote the file, have it write \
         to its state folder",
        line(.path.display()), line(.robot)
    )]
    BuildChanged {
        /// The file.
        path: PathBuf,
        /// The robot's name.
        robot: String,
    },
    /// A game cannot be set up with its options.
    #[error("{}", line(.0))]
    SetUp(Invalid),
    /// The options or a robot's files cannot be read.
    #[error(transparent)]
    Input(#[from] grab_host::Error),
    /// A game that is to be kept cannot be written.
    #[error(transparent)]
    Keep(grab_host::Error),
}

//! What the operating system may fail to do.

use std::io;

/// Why a command did not start.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    /// Its program is missing, or is nothing that can be run.
    #[error(transparent)]
    Program(io::Error),
    /// The machine is short of something, such as processes or open files.
    #[error(transparent)]
    Machine(#[from] io::Error),
}

/// Something that Grab needs and the system does not provide.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SystemError {
    #[error("you have no home folder; set GRAB_HOME to one")]
    HomeMissing,
    #[error("cannot find this program's file: {cause}")]
    ExecutableNotFound { cause: String },
    #[error("the system gave no random seed ({0}); choose one with --seed")]
    NoRandomness(getrandom::Error),
}

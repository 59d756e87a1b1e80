//! Why a robot's build cannot be read.

use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BuildError {
    #[error("cannot use {folder}: it holds more than {} GiB; give the robot a folder of its own", limit >> 30)]
    TooLarge { folder: PathBuf, limit: u64 },
    #[error(
        "cannot use {folder}: it holds more than {limit} files; give the robot a folder of its own"
    )]
    TooManyFiles { folder: PathBuf, limit: usize },
    #[error("cannot read {0}: this program's own file is out of reach")]
    OwnFileUnreadable(PathBuf),
}

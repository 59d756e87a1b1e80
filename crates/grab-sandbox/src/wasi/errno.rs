//! How a call to WASI fails.

use crate::error::Failure;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Errno {
    BadDescriptor = 8,
    Invalid = 28,
    IsFolder = 31,
    TooManyOpenFiles = 33,
    NameTooLong = 37,
    NotFound = 44,
    NotFolder = 54,
    NotSupported = 58,
    NotPermitted = 63,
    ReadOnly = 69,
}

#[derive(Debug)]
pub(crate) enum Refusal {
    /// The robot gets this error, and goes on.
    Error(Errno),
    /// The robot is stopped.
    Stop(Failure),
}

pub(crate) type WasiResult<T> = Result<T, Refusal>;

impl From<Errno> for Refusal {
    fn from(errno: Errno) -> Self {
        Self::Error(errno)
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        Self::Stop(failure)
    }
}

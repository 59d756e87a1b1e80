//! A build: all of a robot's code and data, and the hash that tells it from every other build.

mod error;
mod file;
mod hash;
mod select;
mod snapshot;
mod walk;

pub(crate) use self::error::BuildError;
pub(crate) use self::file::digest;
pub use self::file::{BuildFile, Stamp};
pub(crate) use self::hash::hash;
pub(crate) use self::select::{data_files, is_code, name_below};
pub(crate) use self::snapshot::Build;
pub(crate) use self::walk::{Found, is_tool_folder, walk};

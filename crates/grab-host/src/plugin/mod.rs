//! This program's side of the boundary with libraries and packed robots. Only child processes load or call either.

#![allow(unsafe_code, reason = "this is the boundary with robot libraries")]

mod error;
mod instance;
mod library;
mod native;
mod packed;
mod staged;

pub(crate) use self::instance::{Instance, RobotFactory};
pub(crate) use self::library::{Library, RobotFolders};
pub(crate) use self::packed::SandboxSettings;
pub use self::staged::{InProcess, SameBoard, Staged};

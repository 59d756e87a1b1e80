//! This program's side of the boundary with libraries and packed robots. Only child processes load or call either.

#![allow(unsafe_code, reason = "this is the boundary with robot libraries")]

mod description;
mod encoding;
mod error;
mod instance;
mod library;
mod native;
mod packed;
mod staged;

pub(crate) use self::description::Description;
pub(crate) use self::encoding::{decode_move, encode};
pub(crate) use self::instance::{Instance, RobotFactory};
pub(crate) use self::library::{Library, RobotFolders};
pub use self::packed::Credits;
pub(crate) use self::packed::{Label, LabelError, PackedModule, SandboxSettings, read_answer};
pub use self::staged::{InProcess, SameBoard, Staged};

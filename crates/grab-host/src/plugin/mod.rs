//! This program's side of the library boundary. Only child processes run this code.

#![allow(unsafe_code, reason = "this is the boundary with robot libraries")]

mod encoding;
mod error;
mod instance;
mod library;
mod staged;

pub(crate) use self::encoding::{decode_move, encode};
pub(crate) use self::instance::Instance;
pub(crate) use self::library::{Description, Library, RobotFolders};
pub use self::staged::{InProcess, SameBoard, Staged};

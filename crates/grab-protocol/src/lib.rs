//! The messages between Grab and a robot, with no operating system: JSON, encoded positions, and all that is said to a
//! packed robot. The desktop and the browser both build on it.
//!
//! This crate serves Grab's own programs, and may change in any release. Robots build on `grab-robot-api`.

mod description;
pub mod encoding;
mod error;
pub mod json;
pub mod limits;
pub mod packed;
pub mod printed;

pub use description::Description;
pub use error::ProtocolError;

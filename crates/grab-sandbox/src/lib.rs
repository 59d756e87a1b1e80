//! Runs a packed robot, a WebAssembly module, so that it reaches nothing but its game.
//!
//! A [`Package`] is a checked file, a [`Compiled`] is its machine code, and a [`Sandbox`] is one instance of that, which
//! answers messages. What the messages and the label say is the caller's business.
//!
//! Nothing here limits time. The caller runs this in a child process or a worker, and ends one that takes too long.
//! `docs/sharing-robots.md` describes the file and what is protected.

mod data;
mod engine;
mod error;
mod functions;
mod memory;
mod package;
mod sandbox;
mod state;
mod wasi;

pub use engine::*;
pub use error::{BadPackage, Denied, Failure};
pub use package::{FILE_LIMIT, Package, pack};
pub use sandbox::Sandbox;
pub use state::Limits;

//! Runs a packed robot, a WebAssembly module, so that it reaches nothing but its game.
//!
//! A [`Package`] is a checked file, a [`Compiled`] is its machine code, and a [`Sandbox`] is one instance of that, which
//! answers messages. What the messages and the label say is the caller's business.
//!
//! Nothing here limits time. The caller runs this in a child process, and ends one that takes too long.
//! `docs/sharing-robots.md` describes the file and what is protected.

mod cache;
mod compile;
mod data;
mod error;
mod imports;
mod memory;
mod package;
mod sandbox;
mod state;
mod wasi;

pub use compile::{Compiled, THREAD_STACK, prepare_process};
pub use error::{BadPackage, Denied, Failure};
pub use package::{FILE_LIMIT, Package, pack};
pub use sandbox::Sandbox;
pub use state::Limits;

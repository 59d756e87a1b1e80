//! As much of WASI, WebAssembly's system interface, as a robot needs. None of it touches the real system.
//!
//! The numbers and layouts are those of `wasi_snapshot_preview1`.

mod clock;
mod errno;
mod files;
mod output;

pub(crate) use clock::Clock;
pub(crate) use errno::{Errno, Refusal, WasiResult};
pub(crate) use files::{Files, PATH_LIMIT};
pub(crate) use output::Output;

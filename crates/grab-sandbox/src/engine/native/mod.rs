//! Wasmtime.

mod cache;
mod compile;
mod host;
mod imports;
mod instance;

pub use self::compile::{Compiled, THREAD_STACK, prepare_process};
pub(crate) use self::instance::Instance;

//! The browser's own engine.

mod compile;
mod instance;

pub use self::compile::Compiled;
pub(crate) use self::instance::Instance;

//! Packed robots: what their labels say, and the two ways of talking to one in its sandbox.

mod factory;
mod faults;
mod instance;
mod json;
mod label;
mod sdk;

pub(crate) use self::factory::{PackedFactory, PackedModule, SandboxSettings};
pub(crate) use self::instance::PackedInstance;
pub use self::label::Credits;
pub(crate) use self::label::{Label, LabelError};
pub(crate) use self::sdk::read_answer;

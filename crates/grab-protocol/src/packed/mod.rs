//! Packed robots: what their labels say, and the two ways of talking to one in its sandbox.

mod faults;
mod instance;
mod json;
mod label;
mod module;
mod sdk;

pub use self::instance::PackedInstance;
pub use self::label::{Credits, Label, LabelError};
pub use self::module::{PackedFactory, PackedModule, Printer};
pub use self::sdk::read_answer;

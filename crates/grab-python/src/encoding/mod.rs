//! Each game as numbers: observations of a fixed shape, and numbered actions. `docs/python.md` describes them.

mod archipelago;
mod dots;
mod encoded;
mod grab;

pub(crate) use self::archipelago::ACROSS;
pub(crate) use self::encoded::{Encoded, Shapes};

//! One plugin for each game. Each implements `ClientGame` and `GameHelp`, by which `client` finds it.

mod archipelago;
mod dots;
pub(crate) mod grab;

//! `grab_games._native`, the part of the Python package that is in Rust. `docs/python.md` is the package's manual.
//!
//! It has no rules of its own. Doc comments on what Python sees are its docstrings, and `python/grab_games/_native.pyi`
//! has the types.

#![cfg(feature = "extension")]
#![forbid(unsafe_code)]

mod conversation;
mod encoding;
mod error;
mod game;
mod history;
mod json;
mod moves;
mod options;
mod outcome;
mod position;
mod robot;
mod seed;
mod shipped;
mod vector;
mod view;
mod views;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::conversation::{Conversation, answer, assemble};
    #[pymodule_export]
    use crate::error::IllegalMove;
    #[pymodule_export]
    use crate::game::NativeGame;
    #[pymodule_export]
    use crate::moves::Move;
    #[pymodule_export]
    use crate::outcome::Outcome;
    #[pymodule_export]
    use crate::robot::{ShippedRobot, shipped_robots};
    #[pymodule_export]
    use crate::vector::Batch;
    #[pymodule_export]
    use crate::view::View;
    #[pymodule_export]
    use crate::views::{ArchipelagoView, DotsView, GrabView};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

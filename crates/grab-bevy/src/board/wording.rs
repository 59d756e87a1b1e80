//! Whether a board speaks to a player or to a robot's author.

use bevy::prelude::*;

/// How the moves on a board are told. A game that has only one way to tell them needs none.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Wording {
    /// In a player's words.
    #[default]
    Plain,
    /// By the ids that robots use.
    Exact,
}

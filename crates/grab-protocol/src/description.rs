//! What a library or a packed file says of its robots.

use grab_match::Parameter;
use grab_play::GameKind;
use serde::{Deserialize, Serialize};

/// One robot. All its texts are plain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Description {
    /// The game that it plays.
    pub game: GameKind,
    /// Its name.
    pub name: String,
    /// What it does.
    pub description: String,
    /// Whether it is offered for default seats.
    pub is_default: bool,
    /// The settings that it takes.
    pub parameters: Vec<Parameter>,
    /// The newest edition of its game's rules that it knows.
    pub edition: u32,
}

impl Description {
    /// The most characters of its `description`.
    pub const LENGTH: usize = 400;
}

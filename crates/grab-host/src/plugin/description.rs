//! What a library or a packed file says of its robots.

use grab_match::Parameter;
use grab_play::GameKind;
use serde::{Deserialize, Serialize};

/// One robot. All its texts are plain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Description {
    pub(crate) game: GameKind,
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) is_default: bool,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) edition: u32,
}

impl Description {
    /// The most characters of its `description`.
    pub(super) const LENGTH: usize = 400;
}

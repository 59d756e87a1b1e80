//! What can go wrong between this program and a library that it loads.

use grab_match::{Fault, FaultKind};
use grab_play::GameKind;

/// Each message follows the robot's name, as a fault's does.
#[derive(Debug, thiserror::Error)]
pub(super) enum PluginError {
    #[error("cannot be loaded ({cause}); if it is whole, build it again on this machine")]
    NotLoaded { cause: String },
    #[error(
        "was built with wire types that differ from this Grab's{}; build it again with an unchanged grab-robot-api",
        field.as_ref().map(|field| format!(" in `{field}`")).unwrap_or_default()
    )]
    OtherLayout { field: Option<String> },
    #[error("has no robot `{name}` for {}", game.title())]
    NoSuchRobot { name: String, game: GameKind },
    #[error("does not play Grab")]
    NotForGrab,
    #[error("refused to go on: {cause}")]
    Rejected { cause: String },
    #[error("chose a kind of move that this version does not know; update Grab")]
    UnknownMove,
    #[error("returned without answering")]
    NoAnswer,
    #[error("gave a garbled answer")]
    Garbled,
}

impl From<PluginError> for Fault {
    #[cold]
    fn from(error: PluginError) -> Self {
        Fault::new(FaultKind::Protocol, error.to_string())
    }
}

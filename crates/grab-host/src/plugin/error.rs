//! What can go wrong between this program and a library that it loads.

use grab_match::{Fault, FaultKind};

/// Each message follows the robot's name, as a fault's does.
#[derive(Debug, thiserror::Error)]
pub(super) enum PluginError {
    #[error(
        "was built with wire types that differ from this Grab's{}; build it again with an unchanged grab-robot-api",
        field.as_ref().map(|field| format!(" in `{field}`")).unwrap_or_default()
    )]
    OtherLayout { field: Option<String> },
    #[error("does not play Grab")]
    NotForGrab,
}

impl From<PluginError> for Fault {
    #[cold]
    fn from(error: PluginError) -> Self {
        Fault::new(FaultKind::Protocol, error.to_string())
    }
}

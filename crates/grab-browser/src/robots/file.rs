//! Where a packed file is.

use grab_play::platform::PlatformError;

use crate::{page, store};

/// A packed file. It is read when one of its robots first plays.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum PackedFile {
    /// One of the site's, with its address.
    Shipped(String),
    /// One that the player has added, with the name that it is stored under.
    Added(String),
}

impl PackedFile {
    pub(super) async fn read(&self) -> Result<Vec<u8>, PlatformError> {
        Ok(match self {
            Self::Shipped(address) => page::fetch(address.clone()).await?,
            Self::Added(name) => store::read_large(name.clone()).await?,
        })
    }
}

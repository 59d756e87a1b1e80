//! The bounds that all stored and sent types share.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Plain data that can be stored and sent.
///
/// It must survive RON, JSON and postcard. The last is not self-describing, so `untagged`, `tag`, `flatten` and
/// `skip_serializing_if` may be used only where the serialiser `is_human_readable`.
pub trait Data:
    Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
}

impl<T: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static> Data
    for T
{
}

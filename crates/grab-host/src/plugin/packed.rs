//! Loads a packed robot's file into this process.

use std::ffi::OsString;
use std::path::Path;

use grab_match::Fault;
use grab_protocol::ProtocolError;
use grab_protocol::packed::PackedModule;
use grab_sandbox::Limits;
use serde::{Deserialize, Serialize};

/// All that another process needs to know to run packed robots.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SandboxSettings {
    /// The folder for compiled code.
    pub(crate) cache: Option<OsString>,
    pub(crate) memory_limit: u64,
    pub(crate) output_limit: u64,
}

impl SandboxSettings {
    /// Compiles a private copy of a packed file, unless its code is in the cache. Its robots print to standard error.
    pub(crate) fn open(&self, path: &Path) -> Result<PackedModule, Fault> {
        let file = std::fs::read(path).map_err(|error| ProtocolError::NotLoaded {
            cause: error.to_string(),
        })?;
        let cache = self.cache.as_deref().map(Path::new);
        let limits = Limits {
            memory: self.memory_limit,
            output: self.output_limit,
        };
        PackedModule::new(file.into(), cache, limits, || Box::new(std::io::stderr()))
    }
}

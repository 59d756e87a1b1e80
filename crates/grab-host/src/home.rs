//! The folder that holds a user's settings, saves and robots.

use std::path::{Path, PathBuf};

use crate::Result;
use crate::os::SystemError;

/// The user's Grab folder: `GRAB_HOME`, or else the system's place for an application's data. It may not exist yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Home(PathBuf);

impl Home {
    /// Finds the folder.
    ///
    /// # Errors
    /// If `GRAB_HOME` is not set and the user has no home.
    pub fn find() -> Result<Self> {
        let chosen = std::env::var_os("GRAB_HOME")
            .filter(|path| !path.is_empty())
            .map(PathBuf::from);
        let usual = || directories::BaseDirs::new().map(|dirs| dirs.data_dir().join("grab"));
        let path = chosen.or_else(usual).ok_or(SystemError::HomeMissing)?;
        Ok(Self::at(std::path::absolute(&path).unwrap_or(path)))
    }

    /// A home in this folder.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// The folder itself.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Where the user's own robots go.
    pub fn robots(&self) -> PathBuf {
        self.0.join("robots")
    }
}

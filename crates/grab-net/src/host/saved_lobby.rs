//! The code of a lobby, kept while it is open, so that an invitation outlives a host that is killed.
//!
//! Each is a file in `network/lobbies/`, named after its port. While the lobby is open nobody else can listen there.

use std::fs;
use std::path::{Path, PathBuf};

use grab_host::{Home, files};
use grab_match::notation;
use serde::{Deserialize, Serialize};

use super::error::HostError;
use crate::{Address, Code, secrets};

const VERSION: u32 = 1;

/// What is kept of a lobby.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedLobby {
    version: u32,
    label: String,
    pub port: u16,
    pub code: Code,
}

impl SavedLobby {
    pub(super) fn new(label: &str, port: u16, code: Code) -> Self {
        Self {
            version: VERSION,
            label: label.to_owned(),
            port,
            code,
        }
    }

    /// Those with this label that a host at `address` could open again. A file that cannot be read is
    /// skipped, so the host draws a new code.
    pub(super) fn find(home: &Home, label: &str, address: &Address) -> Vec<Self> {
        let entries = fs::read_dir(folder(home)).into_iter().flatten().flatten();
        entries
            .filter_map(|entry| Self::read(&entry.path()))
            .filter(|saved| saved.version == VERSION && saved.label == label)
            .filter(|saved| address.allows_port(saved.port))
            .collect()
    }

    fn read(path: &Path) -> Option<Self> {
        let text = files::read_text(path, files::SMALL_LIMIT).ok()?;
        notation::read(&text).ok()
    }

    pub(super) fn write(&self, home: &Home) -> Result<LobbyFile, HostError> {
        let path = self.path(home);
        files::write_private(&path, notation::write(self, 1).as_bytes())?;
        Ok(LobbyFile(path))
    }

    pub(super) fn forget(&self, home: &Home) {
        let _ = fs::remove_file(self.path(home));
    }

    fn path(&self, home: &Home) -> PathBuf {
        folder(home).join(format!("{}.ron", self.port))
    }
}

/// Deletes the file when the lobby is closed, or has become a game.
pub(super) struct LobbyFile(PathBuf);

impl Drop for LobbyFile {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

fn folder(home: &Home) -> PathBuf {
    secrets::folder(home).join("lobbies")
}

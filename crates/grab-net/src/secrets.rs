//! Files that only their owner may read.

use std::fs;
use std::path::{Path, PathBuf};

use grab_host::{Error, Home, Result, files};

/// Where all of network play's files are kept.
pub(crate) fn folder(home: &Home) -> PathBuf {
    home.path().join("network")
}

/// Writes a file in the home's `network` folder as [`files::write`] does, for its owner alone.
///
/// # Errors
/// As [`files::write`] does.
pub fn write(home: &Home, path: &Path, text: &str) -> Result<()> {
    let folder = folder(home);
    fs::create_dir_all(&folder).map_err(|error| Error::io("write", path, &error))?;
    // Closing the folder first keeps others out while the file is being written.
    restrict(&folder, 0o700);
    files::write(path, text.as_bytes())?;
    restrict(path, 0o600);
    Ok(())
}

/// A file system without permissions, such as FAT, refuses this, and is used as it is.
#[cfg(unix)]
fn restrict(path: &Path, mode: u32) {
    use std::os::unix::fs::PermissionsExt;

    let _ = fs::set_permissions(path, fs::Permissions::from_mode(mode));
}

/// On Windows a file in the user's own folders is private already.
#[cfg(not(unix))]
fn restrict(_path: &Path, _mode: u32) {}

/// Reads and writes a fixed number of bytes as hex digits.
pub(crate) mod hex {
    use data_encoding::HEXLOWER;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub(crate) fn serialize<S: Serializer>(bytes: &[u8], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&HEXLOWER.encode(bytes))
    }

    pub(crate) fn deserialize<'a, D: Deserializer<'a>, const N: usize>(
        from: D,
    ) -> Result<[u8; N], D::Error> {
        let bytes = HEXLOWER.decode(String::deserialize(from)?.as_bytes()).ok();
        bytes
            .and_then(|bytes| bytes.try_into().ok())
            .ok_or_else(|| Error::custom(format!("{} hex digits", 2 * N)))
    }
}

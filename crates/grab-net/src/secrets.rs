//! Files that only their owner may read.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use grab_host::{Error, Home, Result};
use tempfile::NamedTempFile;

/// Where all of network play's files are kept.
pub(crate) fn folder(home: &Home) -> PathBuf {
    home.path().join("network")
}

/// A synced file with these bytes in `folder`, still to be given its name.
pub(crate) fn draft(folder: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    std::fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new()
        .prefix(".grab-")
        .tempfile_in(folder)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// Writes a file so that it is either the old one or the new one, whole.
pub(crate) fn write(folder: &Path, name: &str, text: &str) -> Result<()> {
    let path = folder.join(name);
    let written = draft(folder, text.as_bytes()).and_then(|draft| Ok(draft.persist(&path)?));
    written
        .map(drop)
        .map_err(|error| Error::io("write", &path, &error))
}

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

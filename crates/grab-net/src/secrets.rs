//! Where codes and keys are kept, and how keys are written as text.

use std::path::PathBuf;

use grab_host::Home;

/// Where all of network play's files are kept.
pub(crate) fn folder(home: &Home) -> PathBuf {
    home.path().join("network")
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

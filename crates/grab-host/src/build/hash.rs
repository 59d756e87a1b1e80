//! The short hashes that name builds and files.

use sha2::{Digest, Sha256};

/// The first 64 bits of the bytes' SHA-256, in hex.
pub(crate) fn hash(bytes: &[u8]) -> String {
    short_hex(&Sha256::digest(bytes))
}

pub(super) fn short_hex(digest: &[u8]) -> String {
    digest[..8]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

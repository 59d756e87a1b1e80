//! This release's SDK, which `build.rs` packs into the program.

use std::path::Path;
use std::{fs, io};

use sha2::{Digest, Sha256};

/// The folder of a robot crate that holds its copy of the SDK.
pub(crate) const FOLDER: &str = "sdk";
/// The file in [`FOLDER`] with the [`digest`] of all the others, as they were written.
pub(super) const DIGEST_FILE: &str = "digest.txt";

/// The path and the text of each file.
pub(super) const FILES: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/sdk.rs"));

/// Writes the SDK into a new folder.
pub(crate) fn write(folder: &Path) -> io::Result<()> {
    for (path, text) in FILES {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, text)?;
    }
    fs::write(folder.join(DIGEST_FILE), own_digest() + "\n")
}

/// The [`digest`] of this release's SDK.
pub(super) fn own_digest() -> String {
    digest(FILES.to_vec())
}

/// A hash of named texts, in hex. Their order and their line endings do not count, since Git may change the endings.
pub(super) fn digest(mut texts: Vec<(&str, &str)>) -> String {
    texts.sort_unstable();
    let mut hash = Sha256::new();
    for (name, text) in texts {
        hash.update(format!("{name}\0{}\0", text.replace("\r\n", "\n")));
    }
    let bytes = hash.finalize();
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

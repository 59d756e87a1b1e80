//! A library's bytes, read once.
//!
//! Copying over a loaded library crashes its process, and loading a path again gives the old code. So each process gets
//! a private copy of these bytes.

use std::env::consts::{ARCH, DLL_EXTENSION, OS};
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use crate::build::hash;
use crate::os;

/// The largest library. One with debug information is about 50 MiB.
pub(super) const LIBRARY_LIMIT: u64 = 400 << 20;

pub(crate) struct LibraryImage {
    bytes: Vec<u8>,
    hash: String,
}

impl LibraryImage {
    /// Takes bytes that look like a library for this platform. The error is a sentence's predicate.
    pub(super) fn new(bytes: Vec<u8>) -> Result<Self, String> {
        let Some((system, processor)) = platform(&bytes) else {
            return Err(format!(
                "is no library; a robot is the .{DLL_EXTENSION} file that cargo builds from a crate with \
                 `crate-type = [\"cdylib\"]`"
            ));
        };
        let own_system = if matches!(OS, "windows" | "macos") {
            OS
        } else {
            "linux"
        };
        if system != own_system || processor.is_some_and(|processor| processor != ARCH) {
            let theirs = processor.map_or_else(
                || system.to_owned(),
                |processor| format!("{system} on {processor}"),
            );
            return Err(format!(
                "was built for another platform ({theirs}); build it again for {OS} on {ARCH}"
            ));
        }
        Ok(Self {
            hash: hash(&bytes),
            bytes,
        })
    }

    pub(super) fn hash(&self) -> &str {
        &self.hash
    }

    /// Writes a copy into a private folder unless it is there already, and returns its path. Each `number` is loaded as
    /// a library of its own, with its own statics.
    pub(crate) fn copy_into(&self, folder: &Path, number: usize) -> io::Result<PathBuf> {
        if os::forbids_code(folder) {
            let cause = "its disk is mounted with `noexec`";
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, cause));
        }
        let path = folder.join(format!("robot-{}-{number}.{DLL_EXTENSION}", self.hash));
        if !path.exists() {
            fs::write(&path, &self.bytes)?;
        }
        Ok(path)
    }
}

impl PartialEq for LibraryImage {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl fmt::Debug for LibraryImage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "LibraryImage({})", self.hash)
    }
}

/// The system, and the processor if it is a known one, that a binary's header names.
fn platform(bytes: &[u8]) -> Option<(&'static str, Option<&'static str>)> {
    let half = |at: usize| Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let processor = |code: Option<u16>, [x86, x86_64, aarch64]: [u16; 3]| {
        [(x86, "x86"), (x86_64, "x86_64"), (aarch64, "aarch64")]
            .into_iter()
            .find_map(|(known, name)| (code == Some(known)).then_some(name))
    };
    match bytes {
        [0x7f, b'E', b'L', b'F', ..] => Some(("linux", processor(half(18), [3, 62, 183]))),
        [b'M', b'Z', ..] => {
            let machine = half(0x3c).and_then(|header| half(usize::from(header) + 4));
            Some(("windows", processor(machine, [0x14c, 0x8664, 0xaa64])))
        }
        [0xcf, 0xfa, 0xed, 0xfe, ..] => Some(("macos", processor(half(4), [0, 7, 12]))),
        [0xca, 0xfe, 0xba, 0xbe, ..] => Some(("macos", None)),
        _ => None,
    }
}

//! The bytes of a library or a packed robot, read once.
//!
//! Copying over a loaded library crashes its process, and loading a path again gives the old code. So each process gets
//! a private copy of these bytes.

use std::env::consts::{ARCH, DLL_EXTENSION, OS};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, io};

use grab_protocol::packed::Label;
use grab_sandbox::Package;

use super::error::{Platform, RefusalReason};
use super::kinds::PACKED_EXTENSION;
use crate::build::hash;
use crate::os;

/// The largest library. One with debug information is about 50 MiB.
pub(super) const LIBRARY_LIMIT: u64 = 400 << 20;

pub(crate) struct LibraryImage {
    bytes: Arc<[u8]>,
    hash: String,
    /// What a packed robot says of itself. A library has to be loaded for that.
    label: Option<Label>,
}

impl LibraryImage {
    /// Takes bytes that look like a library for this platform.
    pub(super) fn native(bytes: Vec<u8>) -> Result<Self, RefusalReason> {
        let platform = platform_of(&bytes).ok_or(RefusalReason::NoLibrary)?;
        if !runs_here(platform) {
            return Err(RefusalReason::OtherPlatform(platform));
        }
        Ok(Self {
            hash: hash(&bytes),
            bytes: bytes.into(),
            label: None,
        })
    }

    /// Takes the bytes of a packed robot.
    pub(crate) fn packed(bytes: Vec<u8>) -> Result<Self, RefusalReason> {
        let bytes = Arc::from(bytes);
        let package = Package::read(Arc::clone(&bytes))?;
        Ok(Self {
            label: Some(Label::read(package.label())?),
            hash: hash(&bytes),
            bytes,
        })
    }

    /// `None` for a native library.
    pub(super) fn label(&self) -> Option<&Label> {
        self.label.as_ref()
    }

    pub(super) fn hash(&self) -> &str {
        &self.hash
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// How the name of a file with these bytes ends.
    pub(crate) fn extension(&self) -> &'static str {
        match self.label {
            Some(_) => PACKED_EXTENSION,
            None => DLL_EXTENSION,
        }
    }

    /// Writes a copy into a private folder unless it is there already, and returns its path. Each `number` is loaded as
    /// a library of its own, with its own statics.
    pub(crate) fn copy_into(&self, folder: &Path, number: usize) -> io::Result<PathBuf> {
        let extension = self.extension();
        if self.label.is_none() && os::forbids_code(folder) {
            let cause = "its disk is mounted with `noexec`";
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, cause));
        }
        let path = folder.join(format!("robot-{}-{number}.{extension}", self.hash));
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

fn runs_here(platform: Platform) -> bool {
    // Every other system's libraries have the format of Linux's.
    let own_system = match OS {
        "windows" | "macos" => OS,
        _ => "linux",
    };
    platform.system == own_system && platform.processor.is_none_or(|processor| processor == ARCH)
}

/// The platform that a binary's header names, if it has a known header.
fn platform_of(bytes: &[u8]) -> Option<Platform> {
    let u16_at = |at: usize| Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    match bytes {
        [0x7f, b'E', b'L', b'F', ..] => Some(Platform {
            system: "linux",
            processor: match u16_at(18) {
                Some(3) => Some("x86"),
                Some(62) => Some("x86_64"),
                Some(183) => Some("aarch64"),
                _ => None,
            },
        }),
        [b'M', b'Z', ..] => Some(Platform {
            system: "windows",
            processor: match u16_at(0x3c).and_then(|header| u16_at(usize::from(header) + 4)) {
                Some(0x14c) => Some("x86"),
                Some(0x8664) => Some("x86_64"),
                Some(0xaa64) => Some("aarch64"),
                _ => None,
            },
        }),
        [0xcf, 0xfa, 0xed, 0xfe, ..] => Some(Platform {
            system: "macos",
            processor: match u16_at(4) {
                Some(0) => Some("x86"),
                Some(7) => Some("x86_64"),
                Some(12) => Some("aarch64"),
                _ => None,
            },
        }),
        // A universal binary, for several processors.
        [0xca, 0xfe, 0xba, 0xbe, ..] => Some(Platform {
            system: "macos",
            processor: None,
        }),
        _ => None,
    }
}

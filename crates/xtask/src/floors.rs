//! What the built programs and libraries need of a player's system.
//!
//! A binary names the libraries and the symbol versions that it needs in strings that end with a zero byte.

use std::fs;
use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::glibc::Glibc;

/// Fails if a binary needs Visual C++'s runtime, or a later glibc than `floor`. Returns the glibc that they need.
pub(crate) fn check(binaries: &[PathBuf], floor: Option<&Glibc>) -> Result<Option<Glibc>> {
    let mut latest = None;
    for path in binaries {
        let bytes = fs::read(path)?;

        if strings(&bytes).any(|name| name.eq_ignore_ascii_case(b"VCRUNTIME140.dll")) {
            return Err(Error::NeedsVisualCpp(path.clone()));
        }
        let needed = strings(&bytes).filter_map(glibc_version).max();
        if let Some(needed) = &needed
            && let Some(floor) = floor
            && needed > floor
        {
            return Err(Error::NeedsLaterGlibc {
                path: path.clone(),
                needed: needed.clone(),
                floor: floor.clone(),
            });
        }
        latest = latest.max(needed);
    }
    Ok(latest)
}

fn strings(binary: &[u8]) -> impl Iterator<Item = &[u8]> {
    binary.split(|&byte| byte == 0)
}

fn glibc_version(name: &[u8]) -> Option<Glibc> {
    let version = name.strip_prefix(b"GLIBC_")?;
    str::from_utf8(version).ok()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check_bytes(bytes: &[u8], floor: &str) -> Result<Option<Glibc>> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("grab");
        fs::write(&path, bytes)?;
        check(&[path], Some(&floor.parse()?))
    }

    #[test]
    fn the_latest_version_of_glibc_is_held_to_the_floor() {
        let binary = b"\0GLIBC_2.2.5\0GLIBC_2.28\0GLIBC_2.9\0GLIBC_PRIVATE\0";
        let needed = check_bytes(binary, "2.28").unwrap();
        assert_eq!(needed.unwrap().to_string(), "2.28");
        let error = check_bytes(binary, "2.17").unwrap_err().to_string();
        assert!(error.contains("needs glibc 2.28"), "{error}");
    }

    #[test]
    fn the_runtime_of_visual_cpp_is_refused() {
        assert_eq!(check_bytes(b"\0KERNEL32.dll\0", "2.28").unwrap(), None);
        let error = check_bytes(b"\0VCRUNTIME140.dll\0", "2.28").unwrap_err();
        assert!(error.to_string().contains("needs VCRUNTIME140.dll"));
    }
}

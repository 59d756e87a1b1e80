//! What a file's name and place say about it.

use std::path::{Path, PathBuf};

/// The manifest's name in a robot's own folder.
pub(crate) const MANIFEST_FILE: &str = "robot.ron";

pub(crate) fn is_manifest(path: &Path) -> bool {
    has_extension(path, &["ron"])
}

pub(crate) fn is_library(path: &Path) -> bool {
    has_extension(path, &["so", "dll", "dylib"])
}

/// The extension of a packed robot.
pub const PACKED_EXTENSION: &str = "wasm";

/// Whether a file's name is that of a packed robot. Such a file is never loaded as anything else.
pub fn is_packed(path: &Path) -> bool {
    has_extension(path, &[PACKED_EXTENSION])
}

pub(crate) fn has_extension(path: &Path, known: &[&str]) -> bool {
    let Some(extension) = path.extension() else {
        return false;
    };
    known
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// The crate that a library lies in, as `target/release/libwolf.so` does.
pub(crate) fn crate_of(library: &Path) -> Option<PathBuf> {
    let library = library.canonicalize().ok()?;
    let target = library.ancestors().nth(2)?;
    let folder = target.parent()?;
    if target.ends_with("target")
        && folder.join("Cargo.toml").is_file()
        && folder.join("src").is_dir()
    {
        return Some(folder.to_owned());
    }
    None
}

/// A library's data folder: `libwolf.data` beside `libwolf.so`, or else the `data` folder of the crate that it lies in.
pub(crate) fn data_folder(library: &Path) -> PathBuf {
    let beside = library.with_extension("data");
    match crate_of(library) {
        Some(folder) if !beside.is_dir() => folder.join("data"),
        _ => std::path::absolute(&beside).unwrap_or(beside),
    }
}

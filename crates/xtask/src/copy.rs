//! Copying sources.

use std::fs;
use std::path::Path;

use crate::error::{Error, Result};

const GENERATED: [&str; 3] = ["__pycache__", "node_modules", "target"];

/// Copies a file or a folder, without hidden files, caches and build folders.
pub(crate) fn copy(from: &Path, to: &Path) -> Result {
    if !from.is_dir() {
        fs::copy(from, to).map_err(|cause| Error::Copy {
            path: from.to_owned(),
            cause,
        })?;
        return Ok(());
    }
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        if !name.to_string_lossy().starts_with('.') && !GENERATED.iter().any(|&it| it == name) {
            copy(&from.join(&name), &to.join(&name))?;
        }
    }
    Ok(())
}

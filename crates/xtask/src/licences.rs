//! The licences of the outside crates in Grab's programs.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::cargo::{cargo, output};
use crate::error::Result;

/// How the names of licence files start, in capitals.
const FILE_NAMES: [&str; 5] = ["LICEN", "COPYING", "NOTICE", "OFL", "UFL"];

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    license: Option<String>,
    manifest_path: PathBuf,
}

/// A list of the crates, and then each distinct text once, under the crates that have it. `selection` are Cargo's flags
/// for the programs.
pub(crate) fn notice(selection: &[&str]) -> Result<String> {
    let tree = output(cargo().arg("tree").args(selection).args([
        "--edges=normal",
        "--prefix=none",
        "--format={p}",
    ]))?;
    let linked: BTreeSet<&str> = tree
        .lines()
        .map(|line| line.trim_end_matches(" (*)"))
        .collect();
    let metadata = output(cargo().args(["metadata", "--format-version=1"]))?;
    let metadata: Metadata = serde_json::from_str(&metadata)?;

    let mut notice = "Grab contains these crates, each under the licence named.\n\n".to_owned();
    let mut crates_by_text = BTreeMap::<String, BTreeSet<String>>::new();
    for package in metadata.packages {
        let name = format!("{} v{}", package.name, package.version);
        if !linked.contains(name.as_str()) {
            continue;
        }
        notice += &format!("{name}: {}\n", package.license.unwrap_or_default());
        // Fonts keep their licences one folder down.
        for file in licence_files(&package.manifest_path.with_file_name(""), 1)? {
            let bytes = fs::read(file)?;
            let text = String::from_utf8_lossy(&bytes).trim().replace('\r', "");
            crates_by_text.entry(text).or_default().insert(name.clone());
        }
    }
    let rule = "=".repeat(79);
    for (text, crates) in crates_by_text {
        let crates = Vec::from_iter(crates).join(", ");
        notice += &format!("\n{rule}\n{crates}\n\n{text}\n");
    }
    Ok(notice)
}

/// The licence files in a folder, and in those up to `depth` levels below it.
fn licence_files(folder: &Path, depth: u32) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if path.is_dir() && depth > 0 {
            files.extend(licence_files(&path, depth - 1)?);
        } else if path.is_file() && FILE_NAMES.iter().any(|start| name.starts_with(start)) {
            files.push(path);
        }
    }
    Ok(files)
}

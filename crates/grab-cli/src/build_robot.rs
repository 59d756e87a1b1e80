//! From a path that an author gives to the robots there.

use std::env::consts::DLL_EXTENSION;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::Result;
use grab_host::install::Package;
use grab_host::{Error, Manifest, Runner};
use serde::Deserialize;

use crate::error::CliError;

/// The robots at a path. A crate is built first, optimised.
pub(crate) fn package(path: &Path, runner: &Runner) -> Result<Package> {
    let cargo_file = if path.ends_with("Cargo.toml") {
        Path::new(".").join(path)
    } else {
        path.join("Cargo.toml")
    };
    let robot_file = path.join(Manifest::FILE);
    let package = if robot_file.is_file() {
        Package::open(&robot_file, None, runner)?
    } else if cargo_file.is_file() {
        Package::open(&build(&cargo_file)?, cargo_file.parent(), runner)?
    } else if path.is_dir() {
        return Err(CliError::NoRobotInFolder(path.to_owned()).into());
    } else {
        Package::open(path, None, runner)?
    };
    Ok(package)
}

/// Builds a crate, and returns the path of its library.
fn build(manifest: &Path) -> Result<PathBuf> {
    let absolute =
        std::path::absolute(manifest).map_err(|error| Error::io("build", manifest, &error))?;
    let built = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .args([
            "build",
            "--release",
            "--lib",
            "--message-format=json-render-diagnostics",
        ])
        .current_dir(absolute.parent().unwrap_or(&absolute))
        .stderr(Stdio::inherit())
        .output()
        .map_err(CliError::NoCargo)?;
    if !built.status.success() {
        return Err(CliError::BuildFailed(manifest.to_owned()).into());
    }
    let library = find_library(&built.stdout, manifest);
    Ok(library.ok_or_else(|| CliError::NoLibrary(manifest.to_owned()))?)
}

/// Cargo's message about a crate that it has built.
#[derive(Deserialize)]
struct Artifact {
    manifest_path: PathBuf,
    filenames: Vec<PathBuf>,
}

/// The library that Cargo's messages name for the crate of this manifest.
fn find_library(messages: &[u8], manifest: &Path) -> Option<PathBuf> {
    let manifest = manifest.canonicalize().ok();
    messages
        .split(|&byte| byte == b'\n')
        .filter_map(|line| serde_json::from_slice::<Artifact>(line).ok())
        .filter(|artifact| artifact.manifest_path.canonicalize().ok() == manifest)
        .flat_map(|artifact| artifact.filenames)
        .find(|file| file.extension() == Some(DLL_EXTENSION.as_ref()))
}

//! From a path that an author gives to the robots there.

use std::path::{Path, PathBuf};

use anyhow::Result;
use grab_game::text::plain;
use grab_host::install::Package;
use grab_host::{Manifest, Runner, split_choice};
use serde::Deserialize;

use crate::cargo::{self, Platform};
use crate::error::CliError;
use crate::robot_crate::RobotCrate;
use crate::{output, sdk};

/// The robots at a path, or the one that a `#NAME` at its end picks. A crate is built first, optimised.
pub(crate) fn package(typed: &Path, runner: &Runner) -> Result<Package> {
    match typed.to_str().map(split_choice) {
        Some((path, Some(name))) => Ok(whole_package(Path::new(path), runner)?.only(name)?),
        _ => whole_package(typed, runner),
    }
}

fn whole_package(path: &Path, runner: &Runner) -> Result<Package> {
    let robot_file = path.join(Manifest::FILE);
    let package = if robot_file.is_file() {
        Package::open(&robot_file, None, runner)?
    } else if let Some(robot) = RobotCrate::at(path)? {
        if runner.sandboxed_only {
            return Err(CliError::CrateNotSandboxed(path.to_owned()).into());
        }
        let library = build(&robot, &Platform::NATIVE)?;
        Package::open(&library, Some(robot.folder()), runner)?
    } else if path.is_dir() {
        return Err(CliError::NoRobotInFolder(path.to_owned()).into());
    } else {
        Package::open(path, None, runner)?
    };
    Ok(package)
}

/// Builds a crate, optimised, and returns the path of its library.
pub(crate) fn build(robot: &RobotCrate, platform: &Platform) -> Result<PathBuf> {
    let mut command = cargo::build_command(robot.folder(), platform);
    if robot.stands_alone()? {
        cargo::use_own_build_folder(&mut command, robot.folder(), platform);
        if let Err(error) = sdk::cache::fill_build_folder(robot, platform) {
            let cause = plain(&error.to_string(), output::PATH_LENGTH);
            output::progress(format_args!(
                "note: this crate builds the SDK for itself: {cause}"
            ));
        }
    }
    let manifest = robot.manifest_path();
    let messages = cargo::run(&mut command, &manifest)?;
    let library = find_library(&messages, &manifest, platform.extension);
    Ok(library.ok_or(CliError::NoLibrary(manifest))?)
}

/// Cargo's message about a crate that it has built.
#[derive(Deserialize)]
struct Artifact {
    manifest_path: PathBuf,
    filenames: Vec<PathBuf>,
}

/// The library that Cargo's messages name for the crate of this manifest.
fn find_library(messages: &[u8], manifest: &Path, extension: &str) -> Option<PathBuf> {
    let manifest = manifest.canonicalize().ok();
    messages
        .split(|&byte| byte == b'\n')
        .filter_map(|line| serde_json::from_slice::<Artifact>(line).ok())
        .filter(|artifact| artifact.manifest_path.canonicalize().ok() == manifest)
        .flat_map(|artifact| artifact.filenames)
        .find(|file| file.extension() == Some(extension.as_ref()))
}

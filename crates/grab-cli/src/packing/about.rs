//! A crate's name, authors and version. Cargo is asked for them, since a crate may inherit them from its workspace.

use std::path::PathBuf;

use anyhow::Result;
use grab_host::Credits;
use serde::Deserialize;

use crate::cargo;
use crate::error::CliError;
use crate::robot_crate::RobotCrate;

pub(crate) struct About {
    pub(crate) name: String,
    pub(crate) credits: Credits,
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<CargoPackage>,
}

#[derive(Deserialize)]
struct CargoPackage {
    name: String,
    version: String,
    authors: Vec<String>,
    manifest_path: PathBuf,
}

pub(crate) fn read(robot: &RobotCrate) -> Result<About> {
    let manifest = robot.manifest_path();
    let mut command = cargo::command(robot.folder());
    command.args(["metadata", "--no-deps", "--format-version=1"]);
    let metadata: Metadata = serde_json::from_slice(&cargo::run(&mut command, &manifest)?)?;
    let real_manifest = manifest.canonicalize().ok();
    let package = metadata
        .packages
        .into_iter()
        .find(|package| package.manifest_path.canonicalize().ok() == real_manifest)
        .ok_or(CliError::NoLibrary(manifest))?;
    Ok(About {
        name: package.name,
        credits: Credits {
            author: package.authors.join(", "),
            version: package.version,
        },
    })
}

//! `grab-cli upgrade`

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::{fs, io};

use anyhow::Result;
use grab_host::{Error, files};

use crate::error::CliError;
use crate::robot_crate::RobotCrate;
use crate::sdk::copy::SdkCopy;
use crate::{cargo, output, sdk};

/// Bring a robot crate's copy of the SDK, and its Cargo.lock, up to this release
#[derive(clap::Args)]
#[command(after_help = "\
Your own files stay as they are. If you have changed anything in sdk/, that folder is kept under another name.

Examples:
  grab-cli upgrade turtle && grab-cli install turtle")]
pub(crate) struct Args {
    /// The folder of a crate that `grab-cli new` made
    path: PathBuf,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let path = &args.path;
    let robot = RobotCrate::at(path)?.ok_or_else(|| CliError::NoCrate(path.clone()))?;
    let stands_alone = robot.stands_alone()?;
    let copy = SdkCopy::of(&robot).ok_or_else(|| CliError::NoSdkCopy(path.clone()))?;
    if let Some(version) = copy.later_version() {
        let path = path.clone();
        return Err(CliError::LaterSdk { path, version }.into());
    }
    let shown = output::path(path);
    if copy.is_current() {
        update_lock_file(&robot)?;
        return output::line(format_args!("{shown} has this release's SDK already."));
    }

    let is_untouched = copy.is_untouched();
    let old = swap_in_new_sdk(copy.folder())
        .map_err(|error| Error::io("replace", copy.folder(), &error))?;
    let locked = match robot.name() {
        Some(name) if stands_alone && robot.needs_only_the_sdk() => replace_lock_file(&robot, name),
        _ => update_lock_file(&robot),
    };
    if let Err(error) = locked {
        put_back(old.as_deref(), copy.folder())
            .map_err(|error| Error::io("put back", copy.folder(), &error))?;
        return Err(error);
    }

    output::line(format_args!(
        "{shown} now has the SDK of Grab {}. Run `grab-cli install` on it to play with that.",
        env!("CARGO_PKG_VERSION")
    ))?;
    match old {
        Some(old) if is_untouched => {
            fs::remove_dir_all(&old).map_err(|error| Error::io("remove", &old, &error).into())
        }
        Some(old) => output::line(format_args!(
            "Its old SDK was not as a release wrote it, so that is kept in {}. The robot is now built without any \
             changes that you made there.",
            output::path(&old)
        )),
        None => Ok(()),
    }
}

/// Puts this release's SDK in a folder's place, and returns where the old one is now, if there was one.
fn swap_in_new_sdk(folder: &Path) -> io::Result<Option<PathBuf>> {
    let scratch = tempfile::Builder::new()
        .prefix(".grab-")
        .tempdir_in(folder.with_file_name(""))?;
    let draft = scratch.path().join(sdk::files::FOLDER);
    sdk::files::write(&draft)?;

    if !is_taken(folder) {
        files::rename(&draft, folder)?;
        return Ok(None);
    }
    // The old copy gets a lasting name at once, so that it is not lost if this process is killed.
    let mut old = folder.with_file_name("sdk-before-upgrade");
    let mut number = 1;
    while is_taken(&old) {
        number += 1;
        old.set_file_name(format!("sdk-before-upgrade-{number}"));
    }
    files::rename(folder, &old)?;
    if let Err(error) = files::rename(&draft, folder) {
        files::rename(&old, folder)?;
        return Err(error);
    }
    Ok(Some(old))
}

/// Whether anything is at a path, even a link that leads nowhere.
fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Undoes [`swap_in_new_sdk`].
fn put_back(old: Option<&Path>, folder: &Path) -> io::Result<()> {
    fs::remove_dir_all(folder)?;
    match old {
        Some(old) => files::rename(old, folder),
        None => Ok(()),
    }
}

/// Gives a crate the versions that the SDK was tested with. On failure the lock file is as it was.
fn replace_lock_file(robot: &RobotCrate, name: &str) -> Result<()> {
    let path = robot.folder().join("Cargo.lock");
    let text = sdk::lock_file::for_crate(name, robot.version());
    Ok(files::write(&path, text.as_bytes())?)
}

/// Has Cargo add what the SDK needs and drop what nothing needs. The author's packages keep their versions. On failure
/// the lock file is as it was.
fn update_lock_file(robot: &RobotCrate) -> Result<()> {
    // Cargo lists each of the hundreds of packages that it drops from a lock file of release 1.
    let update = || {
        let mut command = cargo::command(robot.folder());
        command.args(["update", "--workspace", "--quiet"]);
        command
    };
    let offline = update().arg("--offline").stderr(Stdio::null()).status();
    if offline.map_err(CliError::NoCargo)?.success() || update().status()?.success() {
        return Ok(());
    }
    Err(CliError::LockFailed(robot.manifest_path()).into())
}

//! Compiles the SDK once for all of a user's robot crates.
//!
//! The crates cannot simply share a build folder. There Cargo takes two crates of one name for the same crate, and two
//! copies of the SDK for the same copy, and goes by the files' times. So the SDK is built here, from this program's own
//! sources, and a crate's empty build folder starts as a copy of the result. No author's code is ever in the cache.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, io};

use anyhow::Result;
use grab_host::{Error, Home};
use toml::Table;
use walkdir::WalkDir;

use super::copy::SdkCopy;
use super::{files, lock_file};
use crate::cargo::{self, Platform};
use crate::output;
use crate::robot_crate::RobotCrate;

/// How many builds are kept: those that were needed last.
const BUILDS_KEPT: usize = 4;
/// The file in each build's folder whose time says when it was last needed.
const USED_FILE: &str = "last-used";
/// The name of the empty crate that the SDK is built for. The crate itself is never built.
const CRATE_NAME: &str = "sdk-user";

/// Gives a crate the built SDK, if it has built nothing yet and its copy of the SDK is this release's, unedited.
pub(crate) fn fill_build_folder(robot: &RobotCrate, platform: &Platform) -> Result<()> {
    // The copies get this time. An edit that the check below misses is later, so Cargo sees it.
    let checked_at = SystemTime::now();
    let destination = robot.folder().join(platform.build_folder());
    let is_current = SdkCopy::of(robot).is_some_and(|copy| copy.is_current());
    if destination.join("release").exists() || !is_current {
        return Ok(());
    }

    let cache = cache_folder()?;
    let _lock = lock(&cache).map_err(|error| Error::io("use", &cache, &error))?;
    let manifest = manifest(robot);
    let folder = cache.join(key(robot, &manifest, platform)?);
    if !folder.exists() {
        let robots = if platform.target.is_some() {
            "packed robots"
        } else {
            "robots"
        };
        output::progress(format_args!("Building the SDK, once for all your {robots}"));
        write_crate(&folder, &manifest).map_err(|error| Error::io("make", &folder, &error))?;
    }
    grab_host::files::write(&folder.join(USED_FILE), b"")?;
    remove_unused(&cache);

    // This also finishes a build that was interrupted. It runs in the author's crate, so that the same toolchain and
    // the same settings of Cargo apply.
    let manifest_path = folder.join("Cargo.toml");
    let mut command = cargo::build_command(robot.folder(), platform);
    cargo::use_own_build_folder(&mut command, &folder, platform);
    command.args(["--package", "grab-robot-api", "--manifest-path"]);
    cargo::run(command.arg(&manifest_path), &manifest_path)?;

    copy_build(
        &folder.join(platform.build_folder()),
        &destination,
        checked_at,
    )
    .map_err(|error| Error::io("write", &destination, &error).into())
}

/// Where the user has told Cargo to build, or else in the Grab folder.
fn cache_folder() -> Result<PathBuf> {
    match env::var_os("CARGO_TARGET_DIR") {
        Some(folder) if !folder.is_empty() => Ok(std::path::absolute(folder)?.join("grab-sdk")),
        _ => Ok(Home::find()?.path().join("cache").join("sdk")),
    }
}

/// Waits until no other process uses the cache, and keeps the others out while the file is open.
fn lock(cache: &Path) -> io::Result<File> {
    fs::create_dir_all(cache)?;
    let file = File::create(cache.join("lock"))?;
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => {
            output::progress("Waiting for another grab-cli, which is building the SDK");
            file.lock()?;
        }
        Err(TryLockError::Error(error)) => return Err(error),
    }
    Ok(file)
}

/// The manifest of the empty crate. It has the author's release profile, or Cargo would compile everything again.
fn manifest(robot: &RobotCrate) -> String {
    let mut manifest = toml::toml! {
        [package]
        name = CRATE_NAME
        version = "0.1.0"
        edition = "2024"

        [dependencies]
        grab-robot-api = { path = "sdk/grab-robot-api" }

        [workspace]
    };
    if let Some(release) = robot.release_profile() {
        let profiles = Table::from_iter([("release".to_owned(), release.clone())]);
        manifest.insert("profile".to_owned(), profiles.into());
    }
    manifest.to_string()
}

/// The name of the folder for one way to build the SDK. It only keeps the copies small: Cargo itself notices when
/// anything but the SDK's sources differs.
fn key(robot: &RobotCrate, manifest: &str, platform: &Platform) -> Result<String> {
    let mut version = cargo::command(robot.folder());
    let version = cargo::run(version.arg("--version"), &robot.manifest_path())?;
    let mut key = files::digest(vec![
        ("sdk", &files::own_digest()),
        ("packages", lock_file::SDK_PACKAGES),
        ("manifest", manifest),
        ("cargo", &String::from_utf8_lossy(&version)),
        ("platform", &format!("{platform:?}")),
        ("flags", &env::var("RUSTFLAGS").unwrap_or_default()),
    ]);
    key.truncate(16);
    Ok(key)
}

/// Makes the empty crate, whole or not at all.
fn write_crate(folder: &Path, manifest: &str) -> io::Result<()> {
    let draft = folder.with_file_name("draft");
    if draft.exists() {
        fs::remove_dir_all(&draft)?;
    }
    fs::create_dir_all(draft.join("src"))?;
    fs::write(draft.join("src/lib.rs"), "")?;
    fs::write(draft.join("Cargo.toml"), manifest)?;
    fs::write(
        draft.join("Cargo.lock"),
        lock_file::for_crate(CRATE_NAME, "0.1.0"),
    )?;
    files::write(&draft.join(files::FOLDER))?;
    grab_host::files::rename(&draft, folder)
}

/// Deletes the builds for earlier releases and toolchains. A failure costs only space.
fn remove_unused(cache: &Path) {
    let mut builds = Vec::new();
    for entry in fs::read_dir(cache).into_iter().flatten().flatten() {
        let used_file = fs::metadata(entry.path().join(USED_FILE));
        if let Ok(last_used) = used_file.and_then(|file| file.modified()) {
            builds.push((last_used, entry.path()));
        }
    }
    builds.sort();
    for (_, folder) in builds.iter().rev().skip(BUILDS_KEPT) {
        // Renaming comes first, so that no half of a build is ever taken for a whole one.
        let doomed = folder.with_extension("old");
        let _ = fs::rename(folder, &doomed).and_then(|()| fs::remove_dir_all(&doomed));
    }
}

/// Copies what a build folder holds and the other lacks. Each file or folder in it arrives whole or not at all.
fn copy_build(from: &Path, to: &Path, modified: SystemTime) -> io::Result<()> {
    fs::create_dir_all(to)?;
    let draft = tempfile::Builder::new().prefix(".grab-").tempdir_in(to)?;
    for entry in WalkDir::new(from).min_depth(1) {
        let entry = entry?;
        let path = entry.path().strip_prefix(from).map_err(io::Error::other)?;
        let copy = draft.path().join(path);
        if entry.file_type().is_dir() {
            fs::create_dir(copy)?;
        } else {
            fs::copy(entry.path(), &copy)?;
            let copy = File::options().write(true).open(copy)?;
            copy.set_modified(modified)?;
        }
    }
    for entry in fs::read_dir(draft.path())? {
        let entry = entry?;
        let place = to.join(entry.file_name());
        if !place.exists() {
            grab_host::files::rename(&entry.path(), &place)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn only_the_builds_that_were_needed_last_are_kept() {
        let cache = tempfile::tempdir().unwrap();
        let builds = [("a", 6), ("b", 1), ("c", 5), ("d", 4), ("e", 2), ("f", 3)];
        for (name, day) in builds {
            let folder = cache.path().join(name);
            fs::create_dir(&folder).unwrap();
            let used = File::create(folder.join(USED_FILE)).unwrap();
            let time = SystemTime::UNIX_EPOCH + Duration::from_hours(24 * day);
            used.set_modified(time).unwrap();
        }
        remove_unused(cache.path());
        for (name, day) in builds {
            assert_eq!(cache.path().join(name).exists(), day > 2, "{name}");
        }
        assert_eq!(fs::read_dir(cache.path()).unwrap().count(), BUILDS_KEPT);
    }
}

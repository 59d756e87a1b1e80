//! From a path that an author gives to the robots there.

use std::env::consts::DLL_EXTENSION;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use grab_host::install::Package;
use grab_host::{Error, Manifest, Result, Runner};
use serde_json::Value;

/// The robots at a path. A crate is built first, optimised.
pub(crate) fn package(path: &Path, runner: &Runner) -> Result<Package> {
    let cargo_file = if path.ends_with("Cargo.toml") {
        Path::new(".").join(path)
    } else {
        path.join("Cargo.toml")
    };
    if path.join(Manifest::FILE).is_file() {
        Package::open(&path.join(Manifest::FILE), None, runner)
    } else if cargo_file.is_file() {
        Package::open(&build(&cargo_file)?, cargo_file.parent(), runner)
    } else if path.is_dir() {
        let cause = format!(
            "it holds neither a Cargo.toml nor a {}; make a robot with `grab-cli new`",
            Manifest::FILE
        );
        Err(Error::file("use", path, cause))
    } else {
        Package::open(path, None, runner)
    }
}

fn build(manifest: &Path) -> Result<PathBuf> {
    let real = |path: &Path| path.canonicalize().ok();
    let whole =
        std::path::absolute(manifest).map_err(|error| Error::io("build", manifest, &error))?;
    let built = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .args([
            "build",
            "--release",
            "--lib",
            "--message-format=json-render-diagnostics",
        ])
        .current_dir(whole.parent().unwrap_or(&whole))
        .stderr(Stdio::inherit())
        .output()
        .map_err(|error| {
            Error::new(format!(
                "cannot run cargo ({error}); install Rust from https://rustup.rs"
            ))
        })?;
    if !built.status.success() {
        return Err(Error::file(
            "build",
            manifest,
            "cargo failed; see its messages above",
        ));
    }
    let messages = built
        .stdout
        .split(|&byte| byte == b'\n')
        .filter_map(|line| serde_json::from_slice::<Value>(line).ok());
    let is_own = |message: &Value| {
        message["manifest_path"]
            .as_str()
            .and_then(|path| real(path.as_ref()))
            == real(manifest)
    };
    let files = messages
        .filter(is_own)
        .filter_map(|message| message["filenames"].as_array().cloned())
        .flatten();
    let mut libraries = files.filter_map(|file| file.as_str().map(PathBuf::from));
    libraries
        .find(|file| {
            file.extension()
                .is_some_and(|extension| extension == DLL_EXTENSION)
        })
        .ok_or_else(|| {
            Error::file(
                "use",
                manifest,
                "it builds no library to load; add `crate-type = [\"cdylib\"]` under `[lib]`",
            )
        })
}

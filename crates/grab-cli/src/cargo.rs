//! Running Cargo on an author's crate.

use std::env::consts::DLL_EXTENSION;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::error::CliError;

/// What a robot is built to run on.
#[derive(Debug)]
pub(crate) struct Platform {
    /// Cargo's `--target`, or `None` for this machine.
    pub(crate) target: Option<&'static str>,
    /// Flags for a `target`. They replace the user's own, which are meant for this machine.
    pub(crate) rustflags: Vec<String>,
    /// How the name of a library ends there, without the dot.
    pub(crate) extension: &'static str,
}

impl Platform {
    /// This machine.
    pub(crate) const NATIVE: Self = Self {
        target: None,
        rustflags: Vec::new(),
        extension: DLL_EXTENSION,
    };

    /// Where a crate is built, from its own folder on. Each platform has a folder that can be filled on its own.
    pub(crate) fn build_folder(&self) -> String {
        match self.target {
            Some(target) => format!("target/for-{target}"),
            None => "target".to_owned(),
        }
    }
}

/// Cargo, set to run in a folder.
pub(crate) fn command(folder: &Path) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(folder).stderr(Stdio::inherit());
    command
}

/// `cargo build` for an optimised library. It prints what it has built as JSON lines.
pub(crate) fn build_command(folder: &Path, platform: &Platform) -> Command {
    let mut command = command(folder);
    command.args(["build", "--release", "--lib"]);
    command.arg("--message-format=json-render-diagnostics");
    if let Some(target) = platform.target {
        command.args(["--target", target]);
        command.env("CARGO_ENCODED_RUSTFLAGS", platform.rustflags.join("\x1f"));
    }
    command
}

/// Has a build write only into the crate's own folder, whatever the user's settings say. In a folder that crates
/// share, Cargo hands out one crate's library for another of the same name.
pub(crate) fn use_own_build_folder(build: &mut Command, crate_folder: &Path, platform: &Platform) {
    let folder = platform.build_folder();
    build.env("CARGO_TARGET_DIR", crate_folder.join(&folder));
    build.env(
        "CARGO_BUILD_BUILD_DIR",
        format!("{{workspace-root}}/{folder}"),
    );
}

/// Runs Cargo on the crate of this manifest, and returns what it printed as its result.
pub(crate) fn run(command: &mut Command, manifest: &Path) -> Result<Vec<u8>, CliError> {
    let output = command.output().map_err(CliError::NoCargo)?;
    if !output.status.success() {
        return Err(CliError::BuildFailed(manifest.to_owned()));
    }
    Ok(output.stdout)
}

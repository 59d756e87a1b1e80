//! Runs Cargo, and finds what it built.

use std::env::consts::{DLL_EXTENSION, EXE_SUFFIX};
use std::ffi::OsStr;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::Deserialize;

use crate::error::{Error, Result};

/// Selects all crates but the site's and this one. Cargo takes each crate's features from the whole selection, whichever
/// targets it builds. So every development build names this one, and none compiles again what another has.
pub(crate) const SELECTION: [&str; 7] = [
    "--locked",
    "--workspace",
    "--exclude=grab-browser",
    "--exclude=grab-site",
    "--exclude=xtask",
    // The window tests look through the probe. What is packed for players has none.
    "--features=grab-bevy/probe",
    // proptest turns on features of other crates. As a dependency of tests alone, it would do so only for tests.
    "--features=grab-bench/proptest",
];

/// The checkout.
pub(crate) fn root() -> PathBuf {
    // `cargo run` sets this afresh, so it is right even if this program was built in another checkout.
    let manifest = std::env::var_os("CARGO_MANIFEST_DIR")
        .map_or(env!("CARGO_MANIFEST_DIR").into(), PathBuf::from);
    manifest
        .ancestors()
        .nth(2)
        .expect("this crate is two folders down")
        .to_owned()
}

/// Whether the crate with this manifest is one of the robots that come with Grab.
pub(crate) fn is_robot(manifest: &Path) -> bool {
    manifest.starts_with(root().join("robots"))
}

/// Cargo, in the checkout.
pub(crate) fn cargo() -> Command {
    in_checkout(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// Cargo or a program that runs it, in the checkout.
pub(crate) fn in_checkout(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    // `cargo run` describes this crate in variables that some build scripts watch. Passed on, they would make those
    // crates stale at each change between `cargo xtask` and plain `cargo`.
    for (name, _) in std::env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command.current_dir(root());
    command
}

/// Runs a command to its end, and fails if it does.
pub(crate) fn run(command: &mut Command) -> Result {
    let status = command
        .status()
        .map_err(|cause| cannot_run(command, cause))?;
    if status.success() {
        Ok(())
    } else {
        Err(Error::CommandFailed {
            command: words(command),
        })
    }
}

/// Runs a command, fails if it does, and returns what it printed.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.map_err(|cause| cannot_run(command, cause))?;
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    if output.status.success() {
        Ok(text)
    } else {
        Err(Error::CommandFailedWithOutput {
            command: words(command),
            printed: text,
        })
    }
}

fn cannot_run(command: &Command, cause: io::Error) -> Error {
    Error::CannotRun {
        command: words(command),
        cause,
    }
}

/// A command as one would type it.
fn words(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name();
    program
        .into_iter()
        .chain(command.get_args())
        .map(|word| word.to_string_lossy())
        .collect::<Vec<_>>()
        .join(" ")
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Profile {
    Dev,
    Release,
}

/// The executables and the robot libraries of one build, dependencies included.
pub(crate) struct Built {
    executables: Vec<PathBuf>,
    robots: Vec<PathBuf>,
}

/// One of Cargo's messages about a build. Only those about a finished crate have all of these.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Message {
    manifest_path: PathBuf,
    executable: Option<PathBuf>,
    filenames: Vec<PathBuf>,
}

pub(crate) fn build(profile: Profile, arguments: &[&str]) -> Result<Built> {
    let mut command = cargo();
    command
        .args(["build", "--message-format=json-render-diagnostics"])
        .args(arguments);
    if profile == Profile::Release {
        command.arg("--release");
    }
    let messages = command.stderr(Stdio::inherit()).output()?;
    if !messages.status.success() {
        return Err(Error::BuildFailed);
    }
    let mut built = Built {
        executables: Vec::new(),
        robots: Vec::new(),
    };
    for message in serde_json::Deserializer::from_slice(&messages.stdout).into_iter() {
        let message: Message = message?;
        if let Some(executable) = message.executable {
            built.executables.push(executable);
        }
        if is_robot(&message.manifest_path) {
            let is_library = |file: &PathBuf| file.extension() == Some(DLL_EXTENSION.as_ref());
            built
                .robots
                .extend(message.filenames.into_iter().filter(is_library));
        }
    }
    Ok(built)
}

/// Builds these targets of the [`SELECTION`], and only what they depend on.
pub(crate) fn build_targets(targets: &[&str]) -> Result<Built> {
    build(Profile::Dev, &[&SELECTION, targets].concat())
}

/// Builds a program, and returns it with the shipped robots beside it.
pub(crate) fn build_program(name: &str) -> Result<PathBuf> {
    build_targets(&["--bin", name])?.with_robots_beside(name)
}

impl Built {
    pub(crate) fn executable(&self, name: &str) -> Result<PathBuf> {
        let found = self
            .executables
            .iter()
            .find(|path| path.ends_with(format!("{name}{EXE_SUFFIX}")));
        found
            .cloned()
            .ok_or_else(|| Error::NotBuilt(name.to_owned()))
    }

    /// Copies the robots to `robots/` beside an executable, and returns that executable.
    pub(crate) fn with_robots_beside(&self, name: &str) -> Result<PathBuf> {
        let executable = self.executable(name)?;
        self.copy_robots(&executable.with_file_name("robots"))?;
        Ok(executable)
    }

    pub(crate) fn copy_robots(&self, folder: &Path) -> Result {
        fs::create_dir_all(folder)?;
        for robot in &self.robots {
            // A running game watches this folder, and must never see half a library.
            let draft = folder.join(format!(".draft-{}", std::process::id()));
            fs::copy(robot, &draft)?;
            let name = robot.file_name().expect("Cargo names a file");
            fs::rename(&draft, folder.join(name))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Each package of the selection with its features, following these kinds of dependency.
    fn packages(kinds: &str) -> BTreeSet<String> {
        let mut tree = cargo();
        tree.arg("tree").args(SELECTION).args([
            "--prefix=none",
            "--format={p} {f}",
            "--edges",
            kinds,
        ]);
        let listing = output(&mut tree).unwrap();
        let lines = listing.lines().map(|line| line.replace(" (*)", ""));
        lines.collect()
    }

    #[test]
    fn the_tests_change_no_feature_of_what_is_built_for_playing() {
        let played = packages("normal,build");
        let tested = packages("normal,build,dev");
        let changed = Vec::from_iter(played.difference(&tested));
        assert!(
            changed.is_empty(),
            "a dependency of the tests changes {changed:?}; name it in SELECTION, as proptest is"
        );
    }
}

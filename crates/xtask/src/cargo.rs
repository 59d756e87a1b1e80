//! Runs Cargo, and finds what it built.

use std::env::consts::{DLL_EXTENSION, EXE_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::Result;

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

/// Cargo, in the checkout.
pub(crate) fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    // `cargo run` describes this crate in variables that some build scripts watch. Passed on, they would make those
    // crates stale at each change between `cargo xtask` and plain `cargo`.
    for (name, _) in std::env::vars_os() {
        if name.to_str().is_some_and(|name| {
            name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")
        }) {
            command.env_remove(name);
        }
    }
    command.current_dir(root());
    command
}

/// Runs a command to its end, and fails if it does.
pub(crate) fn run(command: &mut Command) -> Result {
    let status = command
        .status()
        .map_err(|error| format!("cannot run `{}`: {error}", words(command)))?;
    if status.success() {
        Ok(())
    } else {
        Err(format!("`{}` failed", words(command)).into())
    }
}

/// Runs a command, fails if it does, and returns what it printed.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| format!("cannot run `{}`: {error}", words(command)))?;
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    if output.status.success() {
        Ok(text)
    } else {
        Err(format!("`{}` failed\n{text}", words(command)).into())
    }
}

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

pub(crate) fn build(profile: Profile, arguments: &[&str]) -> Result<Built> {
    let mut command = cargo();
    command
        .args(["build", "--message-format=json-render-diagnostics"])
        .args(arguments);
    command.args((profile == Profile::Release).then_some("--release"));
    let messages = command.stderr(Stdio::inherit()).output()?;
    if !messages.status.success() {
        return Err("the build failed".into());
    }
    let mut built = Built {
        executables: Vec::new(),
        robots: Vec::new(),
    };
    for message in serde_json::Deserializer::from_slice(&messages.stdout).into_iter::<Value>() {
        let message = message?;
        built
            .executables
            .extend(message["executable"].as_str().map(PathBuf::from));
        if message["manifest_path"]
            .as_str()
            .is_some_and(|path| Path::new(path).starts_with(root().join("robots")))
        {
            let files = message["filenames"]
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(Value::as_str);
            built.robots.extend(
                files
                    .filter(|file| file.ends_with(DLL_EXTENSION))
                    .map(PathBuf::from),
            );
        }
    }
    Ok(built)
}

impl Built {
    pub(crate) fn executable(&self, name: &str) -> Result<PathBuf> {
        let found = self
            .executables
            .iter()
            .find(|path| path.ends_with(format!("{name}{EXE_SUFFIX}")));
        Ok(found
            .ok_or_else(|| format!("the build made no `{name}`"))?
            .clone())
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
            fs::rename(
                &draft,
                folder.join(robot.file_name().ok_or("a library has no name")?),
            )?;
        }
        Ok(())
    }
}

//! A folder to run `grab-cli` in, and the libraries that the tests load.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use grab_host::Runner;
use serde_json::Value;
use tempfile::TempDir;

pub(crate) const CLI: &str = env!("CARGO_BIN_EXE_grab-cli");

/// A file of the checkout.
pub(crate) fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

/// A robot crate's library, such as `basic_robot` or `misfits`. Cargo builds them as this crate's dependencies.
pub(crate) fn library(name: &str) -> PathBuf {
    Path::new(CLI)
        .with_file_name("deps")
        .join(library_name(name))
}

pub(crate) fn library_name(name: &str) -> String {
    format!("{DLL_PREFIX}{name}{DLL_SUFFIX}")
}

/// The build folder of the crates that tests build outside the workspace. `grab-cli` keeps the built SDK there.
pub(crate) fn outside_target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("outside")
}

pub(crate) fn runner() -> Runner {
    let mut runner = Runner::with_program(CLI);
    runner.home = grab_host::Home::at(Path::new(env!("CARGO_TARGET_TMPDIR")).join("home"));
    runner
}

/// Waits for something that must come to pass, however slow the machine.
#[track_caller]
pub(crate) fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(
            began.elapsed() < Duration::from_secs(120),
            "gave up waiting until {what}"
        );
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Waits until a condition holds, however slow the machine.
#[track_caller]
pub(crate) fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    eventually(what, || if holds() { Some(()) } else { None });
}

/// Whether the process with this id exists and has not exited.
#[cfg(target_os = "linux")]
pub(crate) fn is_alive(id: &str) -> bool {
    fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z"))
}

/// The lines in a file, or 0 while it is not there.
pub(crate) fn count_lines(path: &Path) -> usize {
    fs::read_to_string(path).map_or(0, |text| text.lines().count())
}

/// What a command printed.
pub(crate) struct Printed {
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Printed {
    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {}", self.out))
    }
}

/// Runs a command that must succeed, or must fail without a panic.
#[track_caller]
pub(crate) fn finish(command: &mut Command, should_succeed: bool) -> Printed {
    let Output {
        status,
        stdout,
        stderr,
    } = command.output().unwrap();
    let out = String::from_utf8(stdout).unwrap();
    let err = String::from_utf8(stderr).unwrap();
    let as_expected = if should_succeed {
        status.success()
    } else {
        matches!(status.code(), Some(1..=100))
    };
    assert!(as_expected, "{command:?} gave {status}\n{out}\n{err}");
    Printed { out, err }
}

/// A working folder, with an awkward name, that holds its own `GRAB_HOME`.
pub(crate) struct WorkDir(TempDir);

impl WorkDir {
    pub(crate) fn new() -> Self {
        Self(
            tempfile::Builder::new()
                .prefix("grab tëst ")
                .tempdir()
                .unwrap(),
        )
    }

    /// A folder with the misbehaving robots installed.
    pub(crate) fn with_misfits() -> Self {
        let dir = Self::new();
        dir.copy(
            &library("misfits"),
            &format!("home/robots/{}", library_name("misfits")),
        );
        dir
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        grab_host::files::write(&path, bytes.as_ref()).unwrap();
        path
    }

    pub(crate) fn copy(&self, from: &Path, name: &str) -> PathBuf {
        self.write(name, fs::read(from).unwrap())
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Any program, set to run here.
    pub(crate) fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("GRAB_HOME", self.path("home"))
            .env(
                "XDG_CACHE_HOME",
                Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"),
            )
            .env("CARGO_TARGET_DIR", outside_target());
        command
    }

    /// `grab-cli` with arguments that are split at spaces.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(CLI);
        command.args(arguments.split_whitespace());
        command
    }

    #[track_caller]
    pub(crate) fn run(&self, arguments: &str) -> Printed {
        finish(&mut self.command(arguments), true)
    }

    /// Runs a command that must fail with one line of error, and returns that line.
    #[track_caller]
    pub(crate) fn error(&self, arguments: &str) -> String {
        let err = finish(&mut self.command(arguments), false).err;
        let lines: Vec<_> = err
            .lines()
            .skip_while(|line| !line.starts_with("error: "))
            .collect();
        assert_eq!(lines.len(), 1, "{err}");
        lines[0].to_owned()
    }
}

/// Asserts that a text holds each of some parts.
#[track_caller]
pub(crate) fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}

//! Starts the process of a library's robot or of a program.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use grab_match::{Fault, FaultKind};

use super::child::CHILD_ARGUMENT;
use super::link::{Link, Protocol};
use super::trouble::Failure;
use super::{ProcessGroup, Runner};
use crate::catalog::LibraryImage;
use crate::os::StartError;

/// The variables that tell a program where to read its data, and where to write.
const DATA_VARIABLE: &str = "GRAB_ROBOT_DATA";
const STATE_VARIABLE: &str = "GRAB_ROBOT_STATE";

/// Starts a copy of this program for a library, or with `None` for its built-in robots.
pub(super) fn library(
    image: Option<&LibraryImage>,
    runner: &Runner,
    cancelled: Arc<AtomicBool>,
) -> Result<Link, Failure> {
    let (mut group, pipes) = ProcessGroup::new(runner)?;
    let mut command = runner.command();
    command.arg(CHILD_ARGUMENT);
    if let Some(image) = image {
        command.arg(image.copy_into(group.scratch(), 0)?);
    }
    group.start(&mut command).map_err(io::Error::other)?;
    Ok(Link::open(
        group,
        pipes,
        Protocol::Library,
        runner.limits,
        cancelled,
    )?)
}

/// Starts a manifest's command in its folder.
pub(super) fn program(
    folder: &Path,
    words: &[String],
    state: &Path,
    runner: &Runner,
    cancelled: Arc<AtomicBool>,
) -> Result<Link, Failure> {
    let (name, arguments) = words
        .split_first()
        .expect("a manifest's command is never empty");
    let local = folder.join(name);
    let script_line = FirstLine::of(&local);
    let mut command = match &script_line {
        // The system would take the carriage return for a part of the interpreter's name.
        Some(line) if line.has_carriage_return && cfg!(unix) => line.command_for(&local),
        _ if local.is_file() => Command::new(&local),
        _ => Command::new(name),
    };
    // Most robots never write, so a home that cannot be written is no reason to stop.
    let _ = std::fs::create_dir_all(state);
    command.args(arguments).current_dir(folder);
    command
        .env(DATA_VARIABLE, folder)
        .env(STATE_VARIABLE, state);
    // On Windows, Python would read and print in the system's code page.
    command.env("PYTHONIOENCODING", "utf-8");

    let (mut group, pipes) = ProcessGroup::new(runner)?;
    let cause = match group.start(&mut command) {
        Ok(()) => {
            let protocol = Protocol::Json {
                folder: folder.to_owned(),
            };
            return Ok(Link::open(
                group,
                pipes,
                protocol,
                runner.limits,
                cancelled,
            )?);
        }
        Err(StartError::Machine(error)) => return Err(error.into()),
        Err(StartError::Program(error)) => match (error.kind(), script_line) {
            (io::ErrorKind::NotFound, Some(FirstLine { interpreter, .. })) => format!(
                "needs `{interpreter}`, which was not found; install it or mend the first line of {name}"
            ),
            (io::ErrorKind::NotFound, None) => {
                format!("needs `{name}`, which was not found; install it or mend the manifest")
            }
            (io::ErrorKind::PermissionDenied, _) if cfg!(unix) => {
                format!("needs `{name}`, which may not be run; allow that with `chmod +x`")
            }
            _ => format!("needs `{name}`, which cannot be run: {error}"),
        },
    };
    Err(Fault::new(FaultKind::Crash, cause).into())
}

/// The shell script of a command that was saved with Windows line ends, which no shell can run.
pub(super) fn script_with_carriage_returns<'a>(
    folder: &Path,
    words: &'a [String],
) -> Option<&'a str> {
    let is_one = |word: &&String| {
        let path = folder.join(word);
        let names_shell = FirstLine::of(&path).is_some_and(|line| line.names_shell());
        let is_shell_script =
            names_shell || path.extension().is_some_and(|extension| extension == "sh");
        is_shell_script && first_line(&path).is_some_and(|line| line.ends_with("\r\n"))
    };
    words.iter().find(is_one).map(String::as_str)
}

/// A script's `#!` line.
struct FirstLine {
    interpreter: String,
    argument: Option<String>,
    has_carriage_return: bool,
}

impl FirstLine {
    fn of(script: &Path) -> Option<Self> {
        let line = first_line(script)?;
        let words = line.strip_prefix("#!")?.trim();
        let (interpreter, argument) = match words.split_once(char::is_whitespace) {
            Some((interpreter, argument)) => (interpreter, Some(argument.trim().to_owned())),
            None => (words, None),
        };
        Some(Self {
            interpreter: interpreter.to_owned(),
            argument,
            has_carriage_return: line.ends_with("\r\n"),
        })
    }

    fn command_for(&self, script: &Path) -> Command {
        let mut command = Command::new(&self.interpreter);
        command.args(&self.argument).arg(script);
        command
    }

    fn names_shell(&self) -> bool {
        self.interpreter.ends_with("sh")
            || self
                .argument
                .as_ref()
                .is_some_and(|word| word.ends_with("sh"))
    }
}

fn first_line(path: &Path) -> Option<String> {
    const LONGEST: u64 = 1024;
    if !path.is_file() {
        return None;
    }
    let mut line = String::new();
    BufReader::new(File::open(path).ok()?.take(LONGEST))
        .read_line(&mut line)
        .ok()?;
    Some(line)
}

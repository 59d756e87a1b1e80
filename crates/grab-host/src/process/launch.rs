//! Starts the process of a library's robot or of a program.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::child::CHILD_ARGUMENT;
use super::error::{Failure, ProcessError};
use super::link::{Link, Protocol};

use super::{ProcessGroup, Runner};
use crate::catalog::LibraryImage;
use crate::os::StartError;

/// The variables that tell a program where to read its data, and where to write.
const DATA_VARIABLE: &str = "GRAB_ROBOT_DATA";
const STATE_VARIABLE: &str = "GRAB_ROBOT_STATE";
const BLAS_THREADS_VARIABLE: &str = "OPENBLAS_NUM_THREADS";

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
    Link::open(group, pipes, Protocol::Library, runner.limits, cancelled)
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
    let shebang = Shebang::of(&local);
    let mut command = match &shebang {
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
    // numpy would start a thread for each core, whose idle spinning counts as the robot's thinking.
    if std::env::var_os(BLAS_THREADS_VARIABLE).is_none() {
        command.env(BLAS_THREADS_VARIABLE, "1");
    }

    let (mut group, pipes) = ProcessGroup::new(runner)?;
    match group.start(&mut command) {
        Ok(()) => {}
        Err(StartError::Machine(error)) => return Err(error.into()),
        Err(StartError::Program(error)) => return Err(explain(error, name, shebang).into()),
    }
    let protocol = Protocol::Json {
        folder: folder.to_owned(),
    };
    Link::open(group, pipes, protocol, runner.limits, cancelled)
}

/// Why the system did not start a program. `shebang` is its `#!` line, if it has one.
fn explain(cause: io::Error, program: &str, shebang: Option<Shebang>) -> ProcessError {
    let program = program.to_owned();
    match cause.kind() {
        io::ErrorKind::NotFound => match shebang {
            Some(line) => ProcessError::InterpreterMissing {
                interpreter: line.interpreter,
                script: program,
            },
            None => ProcessError::ProgramMissing(program),
        },
        io::ErrorKind::PermissionDenied if cfg!(unix) => ProcessError::NotExecutable(program),
        _ => ProcessError::Unrunnable { program, cause },
    }
}

/// The shell script of a command that was saved with Windows line ends, which no shell can run.
pub(super) fn script_with_carriage_returns<'a>(
    folder: &Path,
    words: &'a [String],
) -> Option<&'a str> {
    let is_broken_script = |word: &&String| {
        let path = folder.join(word);
        let names_shell = Shebang::of(&path).is_some_and(|line| line.names_shell());
        let is_shell_script =
            names_shell || path.extension().is_some_and(|extension| extension == "sh");
        is_shell_script && first_line(&path).is_some_and(|line| line.ends_with("\r\n"))
    };
    words.iter().find(is_broken_script).map(String::as_str)
}

/// A script's `#!` line.
struct Shebang {
    interpreter: String,
    argument: Option<String>,
    has_carriage_return: bool,
}

impl Shebang {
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

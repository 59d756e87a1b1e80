//! How robots' processes are started, and the limits that they run under.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use grab_protocol::limits;

use crate::os::{self, SystemError};
use crate::plugin::SandboxSettings;
use crate::{Home, Result};

/// What a robot may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Processor time for a move. `None`, for debuggers, lifts every limit of time in a game.
    pub move_time: Option<Duration>,
    /// Time for compiling a packed robot.
    pub compile_time: Duration,
    /// Time for loading and starting.
    pub start_time: Duration,
    /// Time for the end of a game, in which a robot may write its files.
    pub end_time: Duration,
    /// Resident memory, in bytes.
    pub memory: u64,
    /// The most memory that a manifest may ask for instead.
    pub max_memory: u64,
    /// Bytes printed from one move to the next.
    pub output: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            move_time: Some(limits::MOVE_TIME),
            compile_time: Duration::from_secs(20),
            start_time: Duration::from_secs(10),
            end_time: Duration::from_secs(3),
            memory: limits::MEMORY,
            max_memory: 4 << 30,
            output: limits::OUTPUT,
        }
    }
}

impl Limits {
    /// Whether every limit of time in a game is lifted.
    pub(super) fn is_debugging(&self) -> bool {
        self.move_time.is_none()
    }

    /// How long a robot may sleep or be blocked during a move, which costs it no processor time.
    pub(crate) fn sleep_time(&self) -> Option<Duration> {
        self.move_time.map(|limit| {
            limit
                .saturating_mul(10)
                .saturating_add(Duration::from_secs(2))
        })
    }
}

/// How robots' processes are started, and the limits that they run under.
#[derive(Clone, Debug)]
pub struct Runner {
    program: PathBuf,
    /// The limits.
    pub limits: Limits,
    /// The Grab folder that holds the robots' state folders.
    pub home: Home,
    /// Where packed robots are kept compiled. That code is trusted, so it is not in the Grab folder, which users copy
    /// from one another.
    pub compiled_folder: Option<PathBuf>,
    /// Whether only packed robots and the built-in ones may be loaded or started.
    pub sandboxed_only: bool,
    /// The working folder of libraries' processes, if it is not this one's.
    pub(crate) working_folder: Option<PathBuf>,
}

impl Runner {
    /// Runs robots in further copies of this executable.
    ///
    /// # Errors
    /// If the system cannot say where this executable is.
    pub fn new() -> Result<Self> {
        os::raise_file_limit();
        let program = os::own_executable().map_err(|error| SystemError::ExecutableNotFound {
            cause: error.to_string(),
        })?;
        Ok(Self::with_program(program))
    }

    /// Runs robots in another program whose `main` calls [`run_if_child`](crate::run_if_child). Under `cargo test`,
    /// this executable is the test harness and will not do.
    pub fn with_program(program: impl Into<PathBuf>) -> Self {
        Self {
            program: program.into(),
            limits: Limits::default(),
            home: Home::find().unwrap_or_else(|_| Home::at(std::env::temp_dir().join("grab"))),
            compiled_folder: directories::BaseDirs::new()
                .map(|dirs| dirs.cache_dir().join("grab").join("compiled")),
            sandboxed_only: false,
            working_folder: None,
        }
    }

    /// A command that starts the program, with no arguments yet.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        if let Some(folder) = &self.working_folder {
            command.current_dir(folder);
        }
        command
    }

    pub(crate) fn sandbox_settings(&self) -> SandboxSettings {
        SandboxSettings {
            cache: self.compiled_folder.clone().map(Into::into),
            memory_limit: self.limits.memory,
            output_limit: self.limits.output,
        }
    }

    pub(crate) fn program(&self) -> &Path {
        &self.program
    }
}

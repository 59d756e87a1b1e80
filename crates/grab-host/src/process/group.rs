//! A child process with all that it starts, which never outlive this process.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use super::Runner;
use super::scratch::Scratch;
use crate::os::{Processes, StartError};

/// A child process, its descendants, and a scratch folder. They all go when this value is dropped, or when this process
/// dies, even by `kill -9`.
#[derive(Debug)]
pub struct ProcessGroup {
    // Fields are dropped in this order, so the processes have ended before their folder is removed.
    processes: Processes,
    scratch: Scratch,
}

/// This program's ends of a child's standard input and output.
#[derive(Debug)]
pub struct Pipes {
    /// What is written here, the child reads.
    pub input: PipeWriter,
    /// What the child writes is read here.
    pub output: PipeReader,
    /// What is written here comes out of `output` too. While this is open, `output` has no end.
    pub echo: PipeWriter,
}

impl ProcessGroup {
    /// The file in the scratch folder that takes the child's standard error.
    pub const PRINTED: &str = "printed";

    /// Makes the scratch folder and the pipes. The child comes with [`start`](Self::start).
    ///
    /// # Errors
    /// If the machine is short of processes, open files or temporary space.
    pub fn new(runner: &Runner) -> io::Result<(Self, Pipes)> {
        let (childs_input, input) = io::pipe()?;
        let (output, childs_output) = io::pipe()?;
        let echo = childs_output.try_clone()?;
        let scratch = Scratch::choose()?;
        let processes = Processes::new(
            runner.program(),
            scratch.path(),
            childs_input,
            childs_output,
        )?;
        let group = Self { processes, scratch };
        group.scratch.create()?;
        File::create_new(group.printed_file())?;
        let pipes = Pipes {
            input,
            output,
            echo,
        };
        Ok((group, pipes))
    }

    /// The scratch folder.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// The path of [`PRINTED`](Self::PRINTED).
    pub fn printed_file(&self) -> PathBuf {
        self.scratch().join(Self::PRINTED)
    }

    /// Starts the child.
    ///
    /// # Errors
    /// If its program or the machine does not allow it.
    pub fn start(&mut self, command: &mut Command) -> Result<(), StartError> {
        let printed = self.printed_file();
        self.processes.start(command, &printed)
    }

    /// The processor time of all its processes so far.
    pub fn cpu_time(&mut self) -> Duration {
        self.processes.cpu_time()
    }

    /// Whether its processes have more than `limit` bytes of resident memory together.
    pub fn exceeds_memory(&mut self, limit: u64) -> bool {
        self.processes.exceed_memory(limit)
    }

    /// Whether one of its processes is working or waiting for a processor, as against sleeping or blocked.
    pub fn is_runnable(&mut self) -> bool {
        self.processes.is_runnable()
    }

    /// How many bytes its processes have written to files and pipes, if the system tells.
    pub(crate) fn bytes_written(&mut self) -> Option<u64> {
        self.processes.bytes_written()
    }

    /// How the child ended, once it has. Its descendants are then ended too.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.processes.status()
    }

    /// Ends all its processes.
    pub fn kill(&mut self) {
        self.processes.kill();
    }
}

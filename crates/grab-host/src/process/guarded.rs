//! A child process that takes its own children with it, and never outlives its parent.

use std::io;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use crate::os;

/// What a process has used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Processor time, on all its threads.
    pub cpu: Duration,
    /// Resident memory, in bytes.
    pub memory: u64,
}

/// A child process with a scratch folder. It, its descendants and the folder all go when this value is dropped, or when
/// this process dies, even by `kill -9`.
#[derive(Debug)]
pub struct Guarded {
    child: Child,
    family: os::Family,
    _scratch: TempDir,
}

impl Guarded {
    /// A folder for [`spawn`](Self::spawn), to hold a private copy of a library and the like.
    ///
    /// # Errors
    /// If the system's temporary folder cannot be written.
    pub fn scratch() -> io::Result<TempDir> {
        tempfile::Builder::new().prefix("grab-robot-").tempdir()
    }

    /// Starts a command, with pipes for its standard input and output.
    ///
    /// # Errors
    /// If it cannot be started.
    pub fn spawn(
        command: &mut Command,
        scratch: TempDir,
    ) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let (mut child, family) = os::Family::spawn(command, scratch.path())?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (input, output) = pipes.expect("both pipes were asked for");
        Ok((
            Self {
                child,
                family,
                _scratch: scratch,
            },
            input,
            output,
        ))
    }

    /// What the child has used so far, without its own children.
    pub fn usage(&self) -> Usage {
        os::usage(self.child.id())
    }

    /// Whether it is working or waiting for a processor, as against sleeping or blocked.
    pub fn is_runnable(&self) -> bool {
        os::is_runnable(self.child.id())
    }

    /// How it ended, such as "aborted", once it has.
    pub fn ending(&mut self) -> Option<String> {
        self.child.try_wait().ok().flatten().map(os::describe_exit)
    }

    /// Ends it and its descendants now.
    pub fn kill(&mut self) {
        self.family.kill();
        // It may have left its group.
        let _ = self.child.kill();
    }
}

impl Drop for Guarded {
    fn drop(&mut self) {
        self.kill();
        let _ = self.child.wait();
    }
}

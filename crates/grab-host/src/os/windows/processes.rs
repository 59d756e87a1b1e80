//! A command's process with all its descendants, held together by a job.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{
    ERROR_COMMITMENT_LIMIT, ERROR_IO_DEVICE, ERROR_MAX_THRDS_REACHED, ERROR_NO_PROC_SLOTS,
    ERROR_NO_SYSTEM_RESOURCES, ERROR_NOT_ENOUGH_MEMORY, ERROR_NOT_ENOUGH_QUOTA, ERROR_OUTOFMEMORY,
    ERROR_SHARING_VIOLATION, ERROR_TOO_MANY_OPEN_FILES,
};
use windows_sys::Win32::System::Threading::{CREATE_NO_WINDOW, CREATE_SUSPENDED};

use super::job::JobObject;
use super::process::Process;
use super::thread;
use crate::os::StartError;

/// How long killed processes are waited for. One that is stuck in a driver may never go.
const DYING_TIME: Duration = Duration::from_secs(5);

/// Processes that end when this value is dropped or this process dies, however it dies.
#[derive(Debug)]
pub(crate) struct Processes {
    job: JobObject,
    /// The command's standard input and output, until it is started.
    pipes: Option<(PipeReader, PipeWriter)>,
    /// The command's own process, once it is started.
    first: Option<Child>,
    running: Vec<Process>,
    /// The time of those that were found running and have ended since.
    ended: CountedTime,
    /// The time of those whose cycles were not counted, mostly because they came and went between two searches.
    uncounted_time: Duration,
}

/// The processor time of processes whose cycles are counted.
#[derive(Clone, Copy, Debug, Default)]
struct CountedTime {
    exact: Duration,
    /// Their share of the job's sampled time.
    sampled: Duration,
}

impl CountedTime {
    fn add(&mut self, process: &Process) {
        if let Some(exact) = process.exact_time() {
            self.exact += exact;
            self.sampled += process.sampled_time();
        }
    }
}

impl Processes {
    /// Prepares for a command that will read `input` and write `output`. The paths are for the warden on Unix.
    pub(crate) fn new(
        _own_program: &Path,
        _scratch: &Path,
        input: PipeReader,
        output: PipeWriter,
    ) -> io::Result<Self> {
        Ok(Self {
            job: JobObject::new()?,
            pipes: Some((input, output)),
            first: None,
            running: Vec::new(),
            ended: CountedTime::default(),
            uncounted_time: Duration::ZERO,
        })
    }

    /// Starts the command, with its standard error added to the file `printed`.
    pub(crate) fn start(
        &mut self,
        command: &mut Command,
        printed: &Path,
    ) -> Result<(), StartError> {
        let (input, output) = self.pipes.take().expect("a group is started once");
        let printed = File::options().append(true).open(printed)?;
        // It gets a console without a window, which its children share. With none, each of them would open one.
        // It stays suspended until it is in the job, or a quick wrapper could start a child outside.
        let spawned = command
            .creation_flags(CREATE_NO_WINDOW | CREATE_SUSPENDED)
            .stdin(input)
            .stdout(output)
            .stderr(printed)
            .spawn();
        // The command would keep the child's ends open, and the pipes would then not close when the child ends.
        command
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());

        let first = self.first.insert(spawned.map_err(start_error)?);
        if let Err(error) = self.job.add(first).and_then(|()| thread::resume_all(first)) {
            let _ = first.kill();
            return Err(StartError::Machine(error));
        }
        self.search();
        Ok(())
    }

    /// How the command's own process ended, once it has. The others are then killed.
    pub(crate) fn status(&mut self) -> Option<ExitStatus> {
        let status = self.first.as_mut()?.try_wait().ok()??;
        self.kill();
        Some(status)
    }

    /// Has them all killed, without waiting for that.
    pub(crate) fn kill(&mut self) {
        self.job.kill();
    }

    /// The processor time of them all, those that have ended included.
    pub(crate) fn cpu_time(&mut self) -> Duration {
        // The job is read first. A sample that is taken meanwhile then makes the difference too small, never too large.
        let all_sampled = self.job.sampled_time();
        self.search();
        let mut counted = self.ended;
        for process in &self.running {
            counted.add(process);
        }
        let uncounted = all_sampled.saturating_sub(counted.sampled);
        self.uncounted_time = self.uncounted_time.max(uncounted);
        counted.exact + self.uncounted_time
    }

    /// Whether they have more than `limit` bytes of resident memory together.
    pub(crate) fn exceed_memory(&mut self, limit: u64) -> bool {
        self.search();
        self.running.iter().map(Process::memory).sum::<u64>() > limit
    }

    /// Whether one of them is working or waiting for a processor, as against sleeping or blocked.
    pub(crate) fn is_runnable(&mut self) -> bool {
        self.search();
        self.running.iter().any(Process::is_runnable)
    }

    /// How many bytes they have written to files and pipes, if the system tells.
    pub(crate) fn bytes_written(&mut self) -> Option<u64> {
        self.job.bytes_written().ok()
    }

    /// Waits until the processes in `running` have ended, but not past `deadline`.
    fn wait_until(&self, deadline: Instant) {
        for process in &self.running {
            process.wait(deadline.saturating_duration_since(Instant::now()));
        }
    }

    /// Brings `running` up to date. That takes one system call while nothing has changed.
    fn search(&mut self) {
        let Ok(ids) = self.job.process_ids() else {
            return;
        };
        let has_ended = |process: &mut Process| !ids.contains(&process.id);
        for process in self.running.extract_if(.., has_ended) {
            self.ended.add(&process);
        }
        for id in ids {
            let is_new = self.running.iter().all(|known| known.id != id);
            // Since the list was made, the process may have ended and a stranger may have got its id.
            if is_new
                && let Ok(process) = Process::open(id)
                && self.job.contains(&process)
            {
                self.running.push(process);
            }
        }
    }
}

impl Drop for Processes {
    /// Waits for them to end, since Windows does not remove a library or a folder that a process still uses.
    fn drop(&mut self) {
        let deadline = Instant::now() + DYING_TIME;

        // A process leaves the job's list a little before it lets go of its files, so the list is read first.
        self.search();
        self.kill();
        self.wait_until(deadline);
        // One may have been born between the search and the kill.
        self.search();
        self.wait_until(deadline);
    }
}

fn start_error(error: io::Error) -> StartError {
    match error.raw_os_error().map(i32::cast_unsigned) {
        Some(
            ERROR_COMMITMENT_LIMIT
            | ERROR_IO_DEVICE
            | ERROR_MAX_THRDS_REACHED
            | ERROR_NO_PROC_SLOTS
            | ERROR_NO_SYSTEM_RESOURCES
            | ERROR_NOT_ENOUGH_MEMORY
            | ERROR_NOT_ENOUGH_QUOTA
            | ERROR_OUTOFMEMORY
            | ERROR_SHARING_VIOLATION
            | ERROR_TOO_MANY_OPEN_FILES,
        ) => StartError::Machine(error),
        _ => StartError::Program(error),
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};

    use super::*;

    #[test]
    fn the_child_of_a_quick_wrapper_is_in_the_job_and_ends_with_it() {
        let folder = tempfile::tempdir().unwrap();
        let printed = folder.path().join("printed");
        File::create_new(&printed).unwrap();
        let (childs_input, mut input) = io::pipe().unwrap();
        let (mut output, childs_output) = io::pipe().unwrap();
        let unused = Path::new("");
        let mut processes = Processes::new(unused, unused, childs_input, childs_output).unwrap();

        // The wrapper leaves behind a second `cmd`, which waits for input for ever.
        let mut command = Command::new("cmd");
        command.raw_arg("/c start /b cmd & exit 7");
        processes.start(&mut command, &printed).unwrap();
        let wrapper = processes.first.as_mut().unwrap();
        let wrapper_id = wrapper.id();
        wrapper.wait().unwrap();
        let ids = processes.job.process_ids().unwrap();
        assert!(ids.iter().any(|&id| id != wrapper_id), "{ids:?}");

        assert_eq!(processes.status().unwrap().code(), Some(7));
        // The output has an end only once every holder of the pipe has gone.
        output.read_to_end(&mut Vec::new()).unwrap();
        drop(processes);
        assert!(input.write_all(b"anyone there?").is_err());
        folder.close().unwrap();
    }
}

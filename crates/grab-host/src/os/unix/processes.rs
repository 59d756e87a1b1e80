//! A command's process with all its descendants, as this program sees them from above their warden.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use super::kernel::{self, DescendantFinder};
use super::warden::{self, StartReply, StartRequest, WARDEN_ARGUMENT};
use crate::frame;
use crate::os::StartError;

/// Looking for new processes is slow, so it is done this often and no more.
const SEARCH_EVERY: Duration = Duration::from_millis(10);
/// The first searches are not spaced out, since a wrapper starts its program at once.
const EAGER_SEARCHES: u32 = 3;

/// Processes that end when this value is dropped or this process dies, however it dies.
#[derive(Debug)]
pub(crate) struct Processes {
    warden: Child,
    socket: UnixStream,
    /// The command's own process, once it is started.
    first: Option<u32>,
    status: Option<ExitStatus>,
    finder: DescendantFinder,
    running: Vec<u32>,
    /// Whether a search has found that the command has started another process. Most never do.
    has_had_children: bool,
    searches: u32,
    searched: Instant,
    /// The processor time of those that the warden has reaped.
    reaped_time: Duration,
    cpu_time: Duration,
}

impl Processes {
    /// Prepares for a command that will read `input` and write `output`. From now on `scratch` is removed in the
    /// end, whatever happens. `own_program` is a copy of this program.
    pub(crate) fn new(
        own_program: &Path,
        scratch: &Path,
        input: PipeReader,
        output: PipeWriter,
    ) -> io::Result<Self> {
        let (socket, wardens_end) = UnixStream::pair()?;
        let finder = DescendantFinder::before_start();
        let warden = Command::new(own_program)
            .arg(WARDEN_ARGUMENT)
            .arg(scratch)
            .stdin(input)
            .stdout(output)
            .stderr(OwnedFd::from(wardens_end))
            .process_group(0)
            .spawn()?;
        Ok(Self {
            warden,
            socket,
            first: None,
            status: None,
            finder,
            running: Vec::new(),
            has_had_children: false,
            searches: 0,
            searched: Instant::now(),
            reaped_time: Duration::ZERO,
            cpu_time: Duration::ZERO,
        })
    }

    /// Starts the command, with its standard error added to the file `printed`.
    pub(crate) fn start(
        &mut self,
        command: &mut Command,
        printed: &Path,
    ) -> Result<(), StartError> {
        frame::write(&mut self.socket, &StartRequest::new(command, printed))?;
        let error = io::Error::from_raw_os_error;
        match frame::read(&mut self.socket, frame::PROCESS_LIMIT)? {
            StartReply::Started { id } => self.first = Some(id),
            StartReply::BadProgram { os_error } => {
                return Err(StartError::Program(error(os_error)));
            }
            StartReply::MachineFailed { os_error } => return Err(error(os_error).into()),
        }
        Ok(self.socket.set_nonblocking(true)?)
    }

    /// How the command's own process ended, once it has.
    pub(crate) fn status(&mut self) -> Option<ExitStatus> {
        if self.status.is_none() {
            let mut bytes = [0; 4];
            self.status = match self.socket.read_exact(&mut bytes) {
                Ok(()) => Some(ExitStatus::from_raw(i32::from_le_bytes(bytes))),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => None,
                Err(_) => {
                    self.kill_without_warden();
                    Some(ExitStatus::from_raw(libc::SIGKILL))
                }
            };
        }
        self.status
    }

    /// Has them all killed, without waiting for that. The scratch folder stays.
    pub(crate) fn kill(&mut self) {
        let _ = self.socket.write_all(&[0]);
    }

    /// The processor time of them all, those that have ended included.
    pub(crate) fn cpu_time(&mut self) -> Duration {
        self.search();
        let mut total = self.reaped_time;
        for &id in &self.running {
            // This is slow to read, and no finer than the time between two searches.
            if self.has_had_children {
                total += kernel::ended_children_time(id);
            }
            total += kernel::cpu_time(id);
        }
        // A process that ends between two readings is missing from both its own and its parent's.
        self.cpu_time = self.cpu_time.max(total);
        self.cpu_time
    }

    /// Whether they have more than `limit` bytes of resident memory together.
    pub(crate) fn exceed_memory(&mut self, limit: u64) -> bool {
        self.search();
        let total =
            |measure: fn(u32) -> u64| self.running.iter().map(|&id| measure(id)).sum::<u64>();
        if total(kernel::memory) <= limit {
            return false;
        }
        // Processes that were forked share most of their pages, and the quick sum counts those many times.
        self.running.len() == 1 || total(kernel::proportional_memory) > limit
    }

    /// Whether one of them is working or waiting for a processor, as against sleeping or blocked.
    pub(crate) fn is_runnable(&mut self) -> bool {
        self.search();
        self.running.iter().any(|&id| kernel::is_runnable(id))
    }

    /// How many bytes those that still run have written to files and pipes, if the system tells.
    pub(crate) fn bytes_written(&mut self) -> Option<u64> {
        self.search();
        self.running
            .iter()
            .map(|&id| kernel::bytes_written(id))
            .sum()
    }

    fn search(&mut self) {
        if self.searches >= EAGER_SEARCHES && self.searched.elapsed() < SEARCH_EVERY {
            return;
        }
        self.reaped_time = self
            .reaped_time
            .max(kernel::ended_children_time(self.warden.id()));
        self.running = self.finder.find(self.warden.id());
        let has_waited_for_one = |&id: &u32| !kernel::ended_children_time(id).is_zero();
        self.has_had_children = self.has_had_children
            || self.running.len() > 1
            || self.running.iter().any(has_waited_for_one);
        self.searches = self.searches.saturating_add(1);
        self.searched = Instant::now();
    }

    /// For when somebody has killed the warden: does as much of its work as can be done from here.
    fn kill_without_warden(&mut self) {
        if let Some(first) = self.first.take() {
            warden::kill_group(first);
        }
    }
}

impl Drop for Processes {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Write);
        let has_cleared_up = self.warden.wait().is_ok_and(|status| status.success());
        if !has_cleared_up {
            self.kill_without_warden();
        }
    }
}

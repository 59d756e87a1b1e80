//! A robot's processes, held to the limits of memory and output.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::time::Duration;

use grab_match::Fault;

use super::error::ProcessError;
use super::{Limits, ProcessGroup};
use crate::os;

/// How much of the end of its output is kept for each move.
const OUTPUT_KEPT: u64 = 64 << 10;
/// Reading a process's memory takes longer than a quick move, and filling memory takes processor time. So it is read
/// only after this much of that.
const WORK_BETWEEN_READINGS: Duration = Duration::from_millis(1);

pub(super) struct LimitedProcess {
    // On Windows this must be closed before the group's scratch folder can go.
    printed: File,
    pub(super) group: ProcessGroup,
    limits: Limits,
    /// The limit for which it was killed.
    breach: Option<Fault>,
    /// How many printed bytes have been taken out of the file.
    printed_earlier: u64,
    /// The processor time at which its memory is to be read next.
    reading_due: Duration,
}

impl LimitedProcess {
    pub(super) fn new(group: ProcessGroup, limits: Limits) -> io::Result<Self> {
        let printed = File::options()
            .read(true)
            .write(true)
            .open(group.printed_file())?;
        Ok(Self {
            printed,
            group,
            limits,
            breach: None,
            printed_earlier: 0,
            reading_due: Duration::ZERO,
        })
    }

    /// Kills it if it is past a limit, and says which. Otherwise it returns the processor time so far.
    pub(super) fn enforce_limits(&mut self) -> Result<Duration, Fault> {
        let worked = self.group.cpu_time();
        if self.breach.is_none() {
            self.breach = self.find_breach(worked);
        }
        let Some(breach) = &self.breach else {
            return Ok(worked);
        };
        self.group.kill();
        Err(breach.clone())
    }

    fn find_breach(&mut self, worked: Duration) -> Option<Fault> {
        let Limits { memory, output, .. } = self.limits;
        if worked >= self.reading_due {
            self.reading_due = worked + WORK_BETWEEN_READINGS;
            if self.group.exceeds_memory(memory) {
                return Some(ProcessError::TooMuchMemory { limit: memory }.into());
            }
        }
        if self.printed_length() > output {
            return Some(ProcessError::TooMuchPrinted { limit: output }.into());
        }
        None
    }

    /// Whether it was ended by a signal that this program did not send.
    pub(super) fn was_killed(&mut self) -> bool {
        self.breach.is_none() && self.group.status().is_some_and(os::was_killed)
    }

    /// The end of what it has printed.
    pub(super) fn printed(&mut self) -> String {
        let mut bytes = Vec::new();
        let length = self.printed_length();
        let start = io::SeekFrom::Start(length.saturating_sub(OUTPUT_KEPT));
        if length > 0 && self.printed.seek(start).is_ok() {
            let _ = (&self.printed).take(OUTPUT_KEPT).read_to_end(&mut bytes);
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Forgets what it has printed, and returns the end of it.
    pub(super) fn take_printed(&mut self) -> String {
        let printed = self.printed();
        if !printed.is_empty() {
            self.printed_earlier += self.printed_length();
            let _ = self.printed.set_len(0);
        }
        printed
    }

    /// How many bytes it has printed since it started.
    pub(super) fn printed_in_all(&self) -> u64 {
        self.printed_earlier + self.printed_length()
    }

    fn printed_length(&self) -> u64 {
        self.printed.metadata().map_or(0, |file| file.len())
    }
}

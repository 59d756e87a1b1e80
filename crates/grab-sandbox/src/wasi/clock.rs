//! A clock that counts a robot's own instructions.
//!
//! It is the same in every run, and tells nothing of the machine. Unlike a clock that stands still, it lets a robot
//! think until its time is up. Real machines do several instructions in a nanosecond, so that comes early, not late.

use super::errno::{Errno, WasiResult};
use crate::memory::Memory;

pub(crate) const CLOCK_IMPORT: &str = "clock_time_get";

/// Wasmtime counts instructions down from this.
pub(crate) const FUEL: u64 = i64::MAX as u64;

/// A reading takes real time outside the robot's code, so it counts as this many nanoseconds.
const READING_TIME: u64 = 1000;

#[derive(Default)]
pub(crate) struct Clock {
    /// The nanoseconds that have passed in readings and in sleep.
    waited: u64,
    last_reading: u64,
}

impl Clock {
    /// The time in nanoseconds, once the robot has done this many instructions.
    pub(crate) fn read(&mut self, instructions: u64) -> u64 {
        self.waited = self.waited.saturating_add(READING_TIME);
        self.last_reading = self.waited.saturating_add(instructions);
        self.last_reading
    }

    /// Does what `poll_oneoff` does for one wait on a clock, but the time passes at once.
    pub(crate) fn sleep(
        &mut self,
        memory: &mut Memory<'_>,
        waits: u32,
        events: u32,
        count: u32,
    ) -> WasiResult<()> {
        const WAIT_SIZE: u32 = 48;
        const ON_CLOCK: u8 = 0;
        const UNTIL_TIME: u8 = 1;
        let (fields, _) = memory.read(waits, WAIT_SIZE)?.as_chunks::<8>();
        let &[label, kind, _clock, time, _precision, flags] = fields else {
            return Err(Errno::Invalid.into());
        };
        if count != 1 || kind[0] != ON_CLOCK {
            return Err(Errno::NotSupported.into());
        }
        let mut duration = u64::from_le_bytes(time);
        if flags[0] & UNTIL_TIME != 0 {
            duration = duration.saturating_sub(self.last_reading);
        }
        self.waited = self.waited.saturating_add(duration);
        // After its label, zeros say that the wait was on a clock and went well.
        let event = [label, [0; 8], [0; 8], [0; 8]];
        Ok(memory.write(events, event.as_flattened())?)
    }
}

//! A clock that counts a robot's own instructions.
//!
//! It is the same in every run, and tells nothing of the machine. Unlike a clock that stands still, it lets a robot
//! think until its time is up. Real machines do several instructions in a nanosecond, so that comes early, not late.

use super::errno::{Errno, WasiResult};
use crate::memory::Memory;

/// A reading takes real time outside the robot's code, so it counts as this many nanoseconds.
const READING_TIME: u64 = 1000;

#[derive(Default)]
pub(crate) struct Clock {
    /// The nanoseconds that the robot has worked, which the engine sets before a reading.
    pub(crate) worked: u64,
    /// The nanoseconds that have passed in readings and in sleep.
    waited: u64,
    last_reading: u64,
}

impl Clock {
    /// The time in nanoseconds.
    pub(crate) fn read(&mut self) -> u64 {
        self.waited = self.waited.saturating_add(READING_TIME);
        self.last_reading = self.waited.saturating_add(self.worked);
        self.last_reading
    }

    /// Does what `poll_oneoff` does for one wait on a clock, but the time passes at once.
    pub(crate) fn sleep(
        &mut self,
        memory: &mut dyn Memory,
        waits: u32,
        events: u32,
        count: u32,
    ) -> WasiResult<()> {
        const WAIT_SIZE: usize = 48;
        const ON_CLOCK: u8 = 0;
        const UNTIL_TIME: u8 = 1;
        let wait = memory.read(waits, WAIT_SIZE as u64, WAIT_SIZE)?;
        let (fields, _) = wait.as_chunks::<8>();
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

//! The system's clock.

use std::time::{Duration, Instant};

use grab_play::platform::Clock;
use jiff::Timestamp;
use jiff::tz::TimeZone;

/// Real time.
pub struct SystemClock(Instant);

impl SystemClock {
    /// A clock that counts from now.
    pub fn start() -> Self {
        Self(Instant::now())
    }
}

impl Clock for SystemClock {
    fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }

    fn time_zone(&self) -> TimeZone {
        TimeZone::system()
    }

    fn timestamp(&self) -> Timestamp {
        Timestamp::now()
    }
}

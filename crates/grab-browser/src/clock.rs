//! The browser's clock.

use std::time::Duration;

use grab_play::platform::Clock;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use web_time::Instant;

/// Real time.
pub struct BrowserClock(Instant);

impl BrowserClock {
    /// A clock that counts from now.
    pub fn start() -> Self {
        Self(Instant::now())
    }
}

impl Clock for BrowserClock {
    fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }

    /// A browser tells only milliseconds. The rest is drawn by chance, since the time at which an attempt begins is
    /// its id.
    fn timestamp(&self) -> Timestamp {
        let milliseconds = js_sys::Date::now() as i128;
        let nanoseconds = (js_sys::Math::random() * 1e6) as i128;
        Timestamp::from_nanosecond(milliseconds * 1_000_000 + nanoseconds).unwrap_or_default()
    }

    fn time_zone(&self) -> TimeZone {
        TimeZone::system()
    }
}

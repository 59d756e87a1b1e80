//! Time.

use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;

/// Tells the time. Tests use one that they set by hand.
pub trait Clock: Send + Sync {
    /// The time since the program started. It never goes back.
    fn elapsed(&self) -> Duration;

    /// The date and the time of day.
    fn timestamp(&self) -> Timestamp;

    /// The player's time zone.
    fn time_zone(&self) -> TimeZone;
}

//! When a round may be played without a person's move: by Next Step, or by Autoplay.

use std::time::Duration;

/// Rounds that take less than this are neither animated nor heard.
pub(crate) const HURRIED: Duration = Duration::from_millis(100);

/// Whether rounds follow each other by themselves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Autoplay {
    /// They do not.
    #[default]
    Off,
    /// They do, at the speed of the player's setting.
    On,
    /// They do, as fast as possible.
    Rush,
}

/// The state of Autoplay and of stepping.
#[derive(Clone, Debug, Default)]
pub struct Pace {
    /// Whether rounds follow each other by themselves.
    pub autoplay: Autoplay,
    /// While robots are let through one move at a time: how many may still move.
    pub moves_allowed: Option<u32>,
    /// The last round that may be played.
    open_round: u32,
    opened_at: Duration,
}

impl Pace {
    /// Whether rounds follow each other by themselves.
    pub fn is_running(&self) -> bool {
        self.autoplay != Autoplay::Off
    }

    /// How long a round takes, given the player's setting.
    pub fn round_time(&self, setting: Duration) -> Duration {
        match self.autoplay {
            Autoplay::Rush => Duration::ZERO,
            Autoplay::On | Autoplay::Off => setting,
        }
    }

    /// Whether moves come too fast to be animated or heard.
    pub fn is_hurried(&self, setting: Duration) -> bool {
        self.is_running() && self.round_time(setting) < HURRIED
    }

    /// Lets a round be played.
    pub(crate) fn open(&mut self, round: u32, now: Duration) {
        self.open_round = round;
        self.opened_at = now;
    }

    /// How long it is until a round may be played, or `None` if only the player can open it.
    pub(crate) fn wait(
        &mut self,
        round: u32,
        now: Duration,
        setting: Duration,
    ) -> Option<Duration> {
        if round <= self.open_round {
            return Some(Duration::ZERO);
        }
        if !self.is_running() {
            return None;
        }
        let left = (self.opened_at + self.round_time(setting)).saturating_sub(now);
        if left.is_zero() {
            self.open(round, now);
        }
        Some(left)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wait(pace: &mut Pace, round: u32, now: f64) -> Option<f64> {
        pace.wait(round, Duration::from_secs_f64(now), Duration::from_secs(2))
            .map(|left| left.as_secs_f64())
    }

    #[test]
    fn next_step_opens_one_round_and_autoplay_one_every_interval() {
        let mut pace = Pace::default();
        assert_eq!(wait(&mut pace, 1, 10.0), None);
        pace.open(1, Duration::from_secs(10));
        assert_eq!(wait(&mut pace, 1, 10.0), Some(0.0));
        assert_eq!(wait(&mut pace, 2, 10.0), None);

        pace.autoplay = Autoplay::On;
        assert_eq!(wait(&mut pace, 2, 11.5), Some(0.5));
        assert_eq!(wait(&mut pace, 2, 12.0), Some(0.0));
        assert_eq!(wait(&mut pace, 3, 12.0), Some(2.0));

        pace.autoplay = Autoplay::Rush;
        assert_eq!(wait(&mut pace, 3, 12.0), Some(0.0));
        assert_eq!(wait(&mut pace, 4, 12.0), Some(0.0));
    }
}

//! When robots may move: at once while a person plays, and otherwise round by round, by Next Step or by Autoplay.

/// A round that takes less than this many seconds is not animated.
pub(crate) const HURRIED: f32 = 0.1;

/// The state of Autoplay and of stepping.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pace {
    /// Whether rounds follow each other by themselves.
    pub auto: bool,
    /// Whether they do so as fast as possible, whatever the player's setting.
    pub rush: bool,
    /// The last round that may be played.
    open_round: u32,
    opened_at: f64,
}

impl Pace {
    /// Lets a round be played.
    pub(crate) fn open(&mut self, round: u32, now: f64) {
        (self.open_round, self.opened_at) = (round, now);
    }

    /// The seconds that a round takes, given the player's setting.
    pub(crate) fn seconds(&self, setting: f32) -> f32 {
        if self.rush { 0.0 } else { setting }
    }

    /// The seconds until a round may be played: 0 if it may now, infinite if only the player can open it.
    pub(crate) fn wait(&mut self, round: u32, now: f64, setting: f32) -> f64 {
        if round <= self.open_round {
            return 0.0;
        }
        let left = if self.auto {
            self.opened_at + f64::from(self.seconds(setting)) - now
        } else {
            f64::INFINITY
        };
        if left <= 0.0 {
            self.open(round, now);
        }
        left.max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn next_step_opens_one_round_and_autoplay_one_every_interval() {
        let mut pace = Pace::default();
        assert_eq!(pace.wait(1, 10.0, 2.0), f64::INFINITY);
        pace.open(1, 10.0);
        assert_eq!(
            [pace.wait(1, 10.0, 2.0), pace.wait(2, 10.0, 2.0)],
            [0.0, f64::INFINITY]
        );

        pace.auto = true;
        assert_eq!(
            [
                pace.wait(2, 11.5, 2.0),
                pace.wait(2, 12.0, 2.0),
                pace.wait(3, 12.0, 2.0)
            ],
            [0.5, 0.0, 2.0]
        );
        pace.rush = true;
        assert_eq!(
            [pace.wait(3, 12.0, 2.0), pace.wait(4, 12.0, 2.0)],
            [0.0, 0.0]
        );
    }
}

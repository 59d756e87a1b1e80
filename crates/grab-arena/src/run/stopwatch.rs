//! A robot's time per move, measured without slowing a quick robot down.

use std::time::{Duration, Instant};

/// Next to a move that is quicker than this, reading the clock twice is dear.
const QUICK: Duration = Duration::from_micros(5);
/// How many moves go untimed after a quick one.
const SKIPPED: u32 = 46;

/// A robot that knows how long it has thought.
pub(crate) trait Timed {
    /// How often it was asked for a move, and the nanoseconds that those took.
    fn spent(&self) -> (u32, u64);
}

/// Times every slow move and a sample of the quick ones, by the wall clock.
#[derive(Default)]
pub(super) struct Stopwatch {
    moves: u32,
    /// The count of moves at which the next is timed.
    due: u32,
    /// The moves that `total` stands for.
    covered: u32,
    total: Duration,
}

impl Stopwatch {
    #[inline]
    pub(super) fn start(&mut self) -> Option<Instant> {
        self.moves += 1;
        (self.moves > self.due).then(Instant::now)
    }

    #[inline]
    pub(super) fn stop(&mut self, began: Option<Instant>) {
        if let Some(began) = began {
            self.count(began.elapsed());
        }
    }

    fn count(&mut self, took: Duration) {
        self.total += took * (self.moves - self.covered);
        self.covered = self.moves;
        self.due = self.moves + if took < QUICK { SKIPPED } else { 0 };
    }
}

impl Timed for Stopwatch {
    fn spent(&self) -> (u32, u64) {
        let estimate = self.total.as_nanos() * u128::from(self.moves) / u128::from(self.covered.max(1));
        (self.moves, estimate as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_stands_for_the_moves_that_were_not_timed() {
        for (nanoseconds, readings) in [(200, 22), (80_000, 1000)] {
            let (mut stopwatch, mut timed) = (Stopwatch::default(), 0);
            for _ in 0..1000 {
                if stopwatch.start().is_some() {
                    stopwatch.count(Duration::from_nanos(nanoseconds));
                    timed += 1;
                }
            }
            assert_eq!((stopwatch.spent(), timed), ((1000, 1000 * nanoseconds), readings));
        }
    }
}

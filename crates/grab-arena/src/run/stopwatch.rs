//! A robot's processor time per move, measured without slowing a quick robot down.
//!
//! Reading the processor clock takes as long as a quick robot's whole move. So only a sample of such moves is timed, and
//! a short one goes by the wall clock: in so little time, the process cannot have waited for a core.

use std::time::{Duration, Instant};

use grab_host::own_cpu_time;

/// About this much thinking lies between two moves that are timed, as far as [`MOST_SKIPPED`] allows.
const BETWEEN_READINGS: Duration = Duration::from_micros(50);
const MOST_SKIPPED: u32 = 100;
/// A move that seems to take longer than this goes by the processor clock.
const LONG: Duration = Duration::from_micros(20);

/// A robot that knows how long it has thought.
pub(super) trait Timed {
    /// How often it was asked for a move, and the nanoseconds that those took.
    fn spent(&self) -> (u32, u64);
}

/// Times every move of a slow robot, and a sample of a quick one's.
#[derive(Default)]
pub(super) struct Stopwatch {
    moves: u32,
    /// The count of moves after which the next is timed.
    due: u32,
    /// The moves that `total` stands for.
    covered: u32,
    total: Duration,
}

impl Stopwatch {
    /// Counts a move, and says whether it is to be timed.
    #[inline]
    pub(super) fn is_due(&mut self) -> bool {
        self.moves += 1;
        self.moves > self.due
    }

    pub(super) fn time<T>(&mut self, plan: impl FnOnce() -> T) -> T {
        let cpu_before = own_cpu_time();
        let began = Instant::now();
        let chosen = plan();
        let mut took = began.elapsed();
        if took > LONG {
            took = own_cpu_time().saturating_sub(cpu_before);
        }
        self.count(took);
        chosen
    }

    fn count(&mut self, took: Duration) {
        self.total += took * (self.moves - self.covered);
        self.covered = self.moves;
        let mean = self.total / self.covered;
        let skipped = BETWEEN_READINGS.as_nanos() / mean.as_nanos().max(1);
        self.due = self.moves + MOST_SKIPPED.min(skipped as u32);
    }
}

impl Timed for Stopwatch {
    fn spent(&self) -> (u32, u64) {
        let estimate =
            self.total.as_nanos() * u128::from(self.moves) / u128::from(self.covered.max(1));
        (self.moves, estimate as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_stands_for_the_moves_that_were_not_timed() {
        for (nanoseconds, readings) in [(200, 10), (10_000, 167), (80_000, 1000)] {
            let mut stopwatch = Stopwatch::default();
            let mut timed = 0;
            for _ in 0..1000 {
                if stopwatch.is_due() {
                    stopwatch.count(Duration::from_nanos(nanoseconds));
                    timed += 1;
                }
            }
            assert_eq!(stopwatch.spent(), (1000, 1000 * nanoseconds));
            assert_eq!(timed, readings);
        }
    }

    /// Sleeping stands for waiting for a core, first between two moves and then within one.
    #[test]
    fn time_off_the_core_is_taken_only_from_the_move_that_it_fell_in() {
        let work = Duration::from_millis(5);
        let mut stopwatch = Stopwatch::default();
        std::thread::sleep(10 * work);
        assert!(stopwatch.is_due());
        stopwatch.time(|| {
            let began = own_cpu_time();
            while own_cpu_time() - began < work {}
            std::thread::sleep(work);
        });
        assert!(stopwatch.total >= work, "{:?}", stopwatch.total);
    }
}

//! A robot's processor time per move, measured without slowing a quick robot down.
//!
//! The processor clock is dear to read, so moves are timed by the wall clock. Only after a long one, during which the
//! process may have waited for a core, is the processor clock asked how much of that time was real.

use std::cell::Cell;
use std::time::{Duration, Instant};

use grab_host::own_cpu_time;

/// Next to moves that are quicker than this on average, even the wall clock is dear.
const QUICK: Duration = Duration::from_micros(3);
/// How many moves of a quick robot go untimed between two that are timed.
const SKIPPED: u32 = 60;
/// A move that seems to take longer than this is checked against the processor clock.
const LONG: Duration = Duration::from_micros(500);

/// A robot that knows how long it has thought.
pub(crate) trait Timed {
    /// How often it was asked for a move, and the nanoseconds that those took.
    fn spent(&self) -> (u32, u64);
}

/// Both clocks, as they were when last read together.
pub(super) struct Clocks(Cell<(Instant, Duration)>);

impl Clocks {
    pub(super) fn new() -> Self {
        Self(Cell::new((Instant::now(), own_cpu_time())))
    }

    /// Takes from a wall-clock time what the process has spent off its core since the last reading.
    #[cold]
    fn correct(&self, took: Duration) -> Duration {
        let (wall, processor) = self.0.replace(Self::new().0.get());
        let (wall_now, processor_now) = self.0.get();
        (took + processor_now.saturating_sub(processor)).saturating_sub(wall_now - wall)
    }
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

    pub(super) fn time<T>(&mut self, clocks: &Clocks, plan: impl FnOnce() -> T) -> T {
        let began = Instant::now();
        let chosen = plan();
        let took = began.elapsed();
        self.count(if took > LONG {
            clocks.correct(took)
        } else {
            took
        });
        chosen
    }

    fn count(&mut self, took: Duration) {
        self.total += took * (self.moves - self.covered);
        self.covered = self.moves;
        self.due = self.moves
            + if self.total < QUICK * self.covered {
                SKIPPED
            } else {
                0
            };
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
        for (nanoseconds, readings) in [(200, 17), (80_000, 1000)] {
            let (mut stopwatch, mut timed) = (Stopwatch::default(), 0);
            for _ in 0..1000 {
                if stopwatch.is_due() {
                    stopwatch.count(Duration::from_nanos(nanoseconds));
                    timed += 1;
                }
            }
            assert_eq!(
                (stopwatch.spent(), timed),
                ((1000, 1000 * nanoseconds), readings)
            );
        }
    }
}

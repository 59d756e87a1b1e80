//! Processor time.
//!
//! Windows gives it in two ways. The *sampled* time grows by 15.6 ms whenever the timer finds a process running, which
//! says nothing of a single move. The count of cycles is exact, but Windows does not say how long a cycle is.

use std::os::windows::io::RawHandle;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::System::Threading::{GetCurrentProcess, GetCurrentThread, GetProcessTimes};
use windows_sys::Win32::System::WindowsProgramming::{QueryProcessCycleTime, QueryThreadCycleTime};

use super::result::succeeded;

/// The rate of cycles is measured in this many trials of this length.
const TRIALS: u32 = 8;
const TRIAL_LENGTH: Duration = Duration::from_micros(250);

/// `None` where cycles are no measure of time.
static CYCLES_PER_SECOND: LazyLock<Option<f64>> = LazyLock::new(|| {
    // On x86 they come from the time-stamp counter, which keeps its pace. On Arm they follow the processor's speed.
    if !cfg!(target_arch = "x86_64") {
        return None;
    }
    // A trial that loses the processor counts too few, and none can count too many.
    (0..TRIALS).filter_map(|_| measure_rate()).reduce(f64::max)
});

/// The processor time that this process has used, without its children's.
pub fn own_cpu_time() -> Duration {
    // SAFETY: a plain system call. Its handle need not be closed.
    let process = unsafe { GetCurrentProcess() };
    exact_time(process).unwrap_or_else(|| sampled_time(process))
}

/// A process's time by its count of cycles, if the system keeps one that can be used.
pub(super) fn exact_time(process: RawHandle) -> Option<Duration> {
    let rate = (*CYCLES_PER_SECOND)?;
    let mut cycles = 0;
    // SAFETY: the call checks the handle, and writes only through the reference that it is given.
    succeeded(unsafe { QueryProcessCycleTime(process, &raw mut cycles) }).ok()?;
    Duration::try_from_secs_f64(cycles as f64 / rate).ok()
}

/// A process's time as the timer has sampled it.
pub(super) fn sampled_time(process: RawHandle) -> Duration {
    let mut began = FILETIME::default();
    let mut ended = FILETIME::default();
    let mut kernel = FILETIME::default();
    let mut user = FILETIME::default();
    // SAFETY: the call checks the handle, and writes only through its references. On failure they stay 0.
    unsafe {
        GetProcessTimes(
            process,
            &raw mut began,
            &raw mut ended,
            &raw mut kernel,
            &raw mut user,
        );
    }
    let units =
        |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    from_units(units(kernel) + units(user))
}

/// Windows counts time in units of 100 ns.
pub(super) fn from_units(units: u64) -> Duration {
    Duration::from_nanos(100 * units)
}

/// Keeps this thread busy for a moment, and returns the cycles per second that it was charged.
fn measure_rate() -> Option<f64> {
    let began = Instant::now();
    let before = own_thread_cycles()?;
    while began.elapsed() < TRIAL_LENGTH {}
    let cycles = own_thread_cycles()?.checked_sub(before)?;
    Some(cycles as f64 / began.elapsed().as_secs_f64())
}

fn own_thread_cycles() -> Option<u64> {
    let mut cycles = 0;
    // SAFETY: the call writes only through the reference that it is given.
    succeeded(unsafe { QueryThreadCycleTime(GetCurrentThread(), &raw mut cycles) }).ok()?;
    Some(cycles)
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;

    #[test]
    fn the_clock_moves_in_far_finer_steps_than_the_timer() {
        let step = |_| {
            let before = own_cpu_time();
            loop {
                let now = own_cpu_time();
                if now > before {
                    return now - before;
                }
            }
        };
        let finest = (0..100).map(step).min().unwrap();
        assert!(finest < Duration::from_millis(1), "{finest:?}");
    }
}

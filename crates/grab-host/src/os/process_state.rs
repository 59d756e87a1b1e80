//! The settings that all code in one process shares, so that a robot which changes one can be noticed.

use std::ffi::OsString;
use std::path::PathBuf;

use super::system::SharedSettings;

/// How this thread rounds floating-point numbers, and whether it flushes tiny ones to zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloatMode(u64);

impl FloatMode {
    /// Reads it, which takes a few processor cycles.
    #[cfg(target_arch = "x86_64")]
    #[inline]
    pub fn now() -> Self {
        /// These bits record what earlier sums did, and change no result.
        const FLAGS: u32 = 0x3f;
        let mut register = 0u32;
        // SAFETY: the instruction only writes four bytes through the pointer.
        unsafe {
            std::arch::asm!("stmxcsr [{}]", in(reg) &raw mut register, options(nostack, preserves_flags));
        }
        Self(u64::from(register & !FLAGS))
    }

    /// Reads it, which takes a few processor cycles.
    #[cfg(target_arch = "aarch64")]
    #[inline]
    pub fn now() -> Self {
        let register: u64;
        // SAFETY: the instruction only reads a register.
        unsafe {
            std::arch::asm!("mrs {}, fpcr", out(reg) register, options(nomem, nostack, preserves_flags));
        }
        Self(register)
    }

    /// Tells the modes apart by sums that each gets wrong in its own way.
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    #[inline]
    pub fn now() -> Self {
        let tiny = std::hint::black_box(f64::MIN_POSITIVE);
        let rounds_sum = u64::from(1.0 + tiny == 1.0);
        let rounds_difference = u64::from(1.0 - tiny == 1.0);
        let flushes_to_zero = u64::from(tiny / 2.0 == 0.0);
        Self(rounds_sum << 2 | rounds_difference << 1 | flushes_to_zero)
    }
}

/// The working folder, the environment, the floating-point mode, and the system's own settings for a process.
#[derive(Debug, PartialEq, Eq)]
pub struct ProcessState {
    folder: Option<PathBuf>,
    environment: Vec<(OsString, OsString)>,
    floats: FloatMode,
    system: SharedSettings,
}

impl ProcessState {
    /// Reads them, which takes some microseconds.
    pub fn now() -> Self {
        Self {
            folder: std::env::current_dir().ok(),
            environment: std::env::vars_os().collect(),
            floats: FloatMode::now(),
            system: SharedSettings::now(),
        }
    }

    /// Whether the working folder is still this one, which is far quicker to tell than the rest.
    pub fn has_same_folder(&self) -> bool {
        std::env::current_dir().ok() == self.folder
    }
}

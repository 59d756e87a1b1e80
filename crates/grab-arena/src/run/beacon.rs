//! Two numbers in memory that a worker shares with its supervisor: the game that it plays, and the call that it is in.

#![allow(
    unsafe_code,
    reason = "shared memory is a boundary with the operating system"
)]

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use memmap2::MmapRaw;

/// What a worker is doing. Each has its own limit of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    /// Setting up a game, or loading or starting a robot.
    Starting,
    Moving,
    Ending,
}

/// A phase and a count of calls, so that it differs from one call to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Call(u64);

impl Call {
    const PHASE: u64 = 0b11;

    pub(super) fn phase(self) -> Phase {
        let phases = [Phase::Moving, Phase::Ending];
        phases
            .into_iter()
            .find(|&phase| phase as u64 == self.0 & Self::PHASE)
            .unwrap_or(Phase::Starting)
    }
}

#[repr(C)]
pub(super) struct Signal {
    game: AtomicU64,
    call: AtomicU64,
}

impl Signal {
    pub(super) fn begin_game(&self, number: u64) {
        self.game.store(number, Relaxed);
        self.enter(Phase::Starting);
    }

    /// Only the worker writes, so a plain load and store will do.
    #[inline]
    pub(super) fn enter(&self, phase: Phase) {
        self.call.store(
            (self.call.load(Relaxed) | Call::PHASE).wrapping_add(1 + phase as u64),
            Relaxed,
        );
    }

    pub(super) fn game(&self) -> u64 {
        self.game.load(Relaxed)
    }

    pub(super) fn call(&self) -> Call {
        Call(self.call.load(Relaxed))
    }
}

pub(super) struct Beacon(MmapRaw);

impl Beacon {
    const FILE: &str = "beacon";

    pub(super) fn create(scratch: &Path) -> io::Result<Self> {
        // Real bytes rather than a hole, so that a full disk is an error now and not a bus error later.
        std::fs::write(scratch.join(Self::FILE), [0; size_of::<Signal>()])?;
        Self::open(scratch)
    }

    pub(super) fn open(scratch: &Path) -> io::Result<Self> {
        let memory = MmapRaw::map_raw(
            &File::options()
                .read(true)
                .write(true)
                .open(scratch.join(Self::FILE))?,
        )?;
        if memory.len() == size_of::<Signal>() {
            Ok(Self(memory))
        } else {
            Err(io::ErrorKind::InvalidData.into())
        }
    }

    pub(super) fn signal(&self) -> &Signal {
        // SAFETY: the mapping starts at a page, has the size of a `Signal` and lives as long as `self`. Any bytes are
        // valid for its atomics, and both processes touch them in no other way.
        unsafe { &*self.0.as_mut_ptr().cast() }
    }
}

//! Memory that a worker shares with its supervisor. It shows what the worker is doing, and outlasts its crash.

#![allow(
    unsafe_code,
    reason = "shared memory is a boundary with the operating system"
)]

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU64};

use memmap2::MmapRaw;

use super::seat_set::SeatSet;

/// Room for results that are not sent yet. Half of it holds the largest that a game can have.
const JOURNAL_SIZE: usize = 256 << 10;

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

/// Whether a robot has changed something that all in the worker's process share, such as the working folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    None,
    ByUnknown,
    /// By the robot with this index in the settings.
    By(usize),
}

/// What a worker is doing, and the results that it has not sent. Only the worker writes, so plain loads and stores will do.
#[repr(C)]
pub(super) struct WorkerStatus {
    game: AtomicU64,
    call: AtomicU64,
    /// The seats of that game that have been through their `end` hooks.
    ended: AtomicU64,
    change: AtomicU64,
    journal_length: AtomicU64,
    /// The finished games that have not been sent, as frames.
    journal: [AtomicU8; JOURNAL_SIZE],
}

impl WorkerStatus {
    pub(super) fn begin_game(&self, number: u64) {
        self.ended.store(0, Relaxed);
        self.game.store(number, Release);
        self.enter(Phase::Starting);
    }

    #[inline]
    pub(super) fn enter(&self, phase: Phase) {
        // The low two bits hold the phase. Filling them and adding 1 carries into the count above them.
        let next = (self.call.load(Relaxed) | Call::PHASE).wrapping_add(1 + phase as u64);
        self.call.store(next, Relaxed);
    }

    pub(super) fn call(&self) -> Call {
        Call(self.call.load(Relaxed))
    }

    pub(super) fn note_end(&self, seat: usize) {
        self.ended
            .store(SeatSet(self.ended.load(Relaxed)).with(seat).0, Relaxed);
    }

    /// The seats of a game that have been through their `end` hooks.
    pub(super) fn ended(&self, number: u64) -> SeatSet {
        if self.game.load(Acquire) == number {
            SeatSet(self.ended.load(Relaxed))
        } else {
            SeatSet::default()
        }
    }

    pub(super) fn note_change(&self, change: Change) {
        let code = match change {
            Change::None => 0,
            Change::ByUnknown => 1,
            Change::By(robot) => 2 + robot as u64,
        };
        self.change.store(code, Relaxed);
    }

    /// `robots` is how many there are, since a wrecked worker may have written anything.
    pub(super) fn change(&self, robots: usize) -> Change {
        match self.change.load(Relaxed) as usize {
            1 => Change::ByUnknown,
            code if (2..2 + robots).contains(&code) => Change::By(code - 2),
            _ => Change::None,
        }
    }

    pub(super) fn add_to_journal(&self, bytes: &[u8]) {
        let length = self.journal_length();
        for (slot, &byte) in self.journal[length..].iter().zip(bytes) {
            slot.store(byte, Relaxed);
        }
        self.journal_length
            .store((length + bytes.len()) as u64, Release);
    }

    /// Whether the next result might not fit.
    pub(super) fn is_journal_full(&self) -> bool {
        self.journal_length() > JOURNAL_SIZE / 2
    }

    pub(super) fn clear_journal(&self) {
        self.journal_length.store(0, Release);
    }

    pub(super) fn journal(&self) -> Vec<u8> {
        self.journal[..self.journal_length()]
            .iter()
            .map(|byte| byte.load(Relaxed))
            .collect()
    }

    fn journal_length(&self) -> usize {
        JOURNAL_SIZE.min(self.journal_length.load(Acquire) as usize)
    }
}

/// A [`WorkerStatus`] in a file that both processes have mapped.
pub(super) struct SharedStatus(MmapRaw);

impl SharedStatus {
    const FILE: &str = "status";

    pub(super) fn create(scratch: &Path) -> io::Result<Self> {
        // Real bytes rather than a hole, so that a full disk is an error now and not a bus error later.
        std::fs::write(scratch.join(Self::FILE), vec![0; size_of::<WorkerStatus>()])?;
        Self::open(scratch)
    }

    pub(super) fn open(scratch: &Path) -> io::Result<Self> {
        let file = File::options()
            .read(true)
            .write(true)
            .open(scratch.join(Self::FILE))?;
        let memory = MmapRaw::map_raw(&file)?;
        if memory.len() != size_of::<WorkerStatus>() {
            return Err(io::ErrorKind::InvalidData.into());
        }
        Ok(Self(memory))
    }

    pub(super) fn status(&self) -> &WorkerStatus {
        // SAFETY: the mapping starts at a page, has the size of a `WorkerStatus` and lives as long as `self`. Any bytes are
        // valid for its atomics, and both processes touch them in no other way.
        unsafe { &*self.0.as_mut_ptr().cast() }
    }
}

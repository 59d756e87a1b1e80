//! What Windows tells of one process.

use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle, RawHandle};
use std::time::Duration;

use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    OpenProcess, PROCESS_QUERY_INFORMATION, PROCESS_SYNCHRONIZE, WaitForSingleObject,
};

use super::clock;
use super::result::owned;
use super::thread::{self, Thread};

/// A process that is held open, so that its times can still be read after its end, and no other gets its id.
#[derive(Debug)]
pub(super) struct Process {
    pub(super) id: u32,
    handle: OwnedHandle,
}

impl Process {
    pub(super) fn open(id: u32) -> io::Result<Self> {
        let rights = PROCESS_QUERY_INFORMATION | PROCESS_SYNCHRONIZE;
        // SAFETY: the new handle is ours.
        let handle = unsafe { owned(OpenProcess(rights, 0, id)) }?;
        Ok(Self { id, handle })
    }

    /// Its processor time by its count of cycles, if the system keeps one that can be used.
    pub(super) fn exact_time(&self) -> Option<Duration> {
        clock::exact_time(self.as_raw_handle())
    }

    /// Its processor time as its job counts it.
    pub(super) fn sampled_time(&self) -> Duration {
        clock::sampled_time(self.as_raw_handle())
    }

    /// Resident memory in bytes.
    pub(super) fn memory(&self) -> u64 {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        // SAFETY: the handle is open, and the call writes at most the size given. On failure the struct stays 0.
        unsafe { K32GetProcessMemoryInfo(self.as_raw_handle(), &raw mut counters, size) };
        counters.WorkingSetSize as u64
    }

    /// Whether one of its threads is running, or waiting for a processor or for paging.
    pub(super) fn is_runnable(&self) -> bool {
        thread::all_of(self.as_raw_handle())
            .iter()
            .any(Thread::is_runnable)
    }

    /// Waits until it has ended and has let go of its files, but no longer than `limit`.
    pub(super) fn wait(&self, limit: Duration) {
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.as_raw_handle(), limit.as_millis() as u32) };
    }
}

impl AsRawHandle for Process {
    fn as_raw_handle(&self) -> RawHandle {
        self.handle.as_raw_handle()
    }
}

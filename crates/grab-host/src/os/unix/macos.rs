//! What macOS tells of processes. A process that is gone has used nothing.

use std::ffi::CStr;
use std::time::Duration;

/// A process whose parent dies becomes `launchd`'s child, so descendants must be found while their parents live.
pub(super) const ADOPTS_ORPHANS: bool = false;

/// The most children of one process that are found.
const MOST_CHILDREN: usize = 1024;

pub(super) fn adopt_orphans() {}

/// Finds a process's descendants.
#[derive(Debug, Default)]
pub(super) struct DescendantFinder {}

impl DescendantFinder {
    pub(super) fn before_start() -> Self {
        Self {}
    }

    /// The descendants of `root`, each after its parent.
    pub(super) fn find(&mut self, root: u32) -> Vec<u32> {
        let mut found = children(root);
        let mut next = 0;
        while let Some(&parent) = found.get(next) {
            found.extend(children(parent));
            next += 1;
        }
        found
    }
}

fn children(parent: u32) -> Vec<u32> {
    let mut ids = [0u32; MOST_CHILDREN];
    // SAFETY: the call writes at most the size given. What it does not write stays 0.
    unsafe {
        libc::proc_listchildpids(
            parent.cast_signed(),
            ids.as_mut_ptr().cast(),
            size_of_val(&ids) as i32,
        );
    }
    ids.into_iter().take_while(|&id| id != 0).collect()
}

fn task_info(id: u32) -> libc::proc_taskinfo {
    // SAFETY: the struct is plain numbers, and the call writes at most the size given. On failure it stays 0.
    unsafe {
        let mut info: libc::proc_taskinfo = std::mem::zeroed();
        let size = size_of_val(&info) as i32;
        libc::proc_pidinfo(
            id.cast_signed(),
            libc::PROC_PIDTASKINFO,
            0,
            (&raw mut info).cast(),
            size,
        );
        info
    }
}

fn resource_usage(id: u32) -> libc::rusage_info_v2 {
    // SAFETY: the struct is plain numbers, and is of the version asked for. On failure it stays 0.
    unsafe {
        let mut usage: libc::rusage_info_v2 = std::mem::zeroed();
        libc::proc_pid_rusage(
            id.cast_signed(),
            libc::RUSAGE_INFO_V2,
            (&raw mut usage).cast(),
        );
        usage
    }
}

#[allow(deprecated, reason = "libc points to another crate for this one call")]
fn from_ticks(ticks: u64) -> Duration {
    let mut tick = libc::mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: the call writes only through the reference that it is given.
    unsafe { libc::mach_timebase_info(&raw mut tick) };
    Duration::from_nanos(ticks * u64::from(tick.numer) / u64::from(tick.denom))
}

/// The processor time of a process's own threads.
pub(super) fn cpu_time(id: u32) -> Duration {
    let info = task_info(id);
    from_ticks(info.pti_total_user + info.pti_total_system)
}

/// The processor time of a process's children that have ended.
pub(super) fn ended_children_time(id: u32) -> Duration {
    let usage = resource_usage(id);
    from_ticks(usage.ri_child_user_time + usage.ri_child_system_time)
}

/// Resident memory in bytes, with all that is shared with other processes.
pub(super) fn memory(id: u32) -> u64 {
    task_info(id).pti_resident_size
}

/// Memory in bytes, without what is shared with other processes.
pub(super) fn proportional_memory(id: u32) -> u64 {
    resource_usage(id).ri_phys_footprint
}

/// macOS counts only what has reached the disk.
pub(super) fn bytes_written(_id: u32) -> Option<u64> {
    None
}

/// Whether one of a process's threads is running, or waiting for a processor.
pub(super) fn is_runnable(id: u32) -> bool {
    task_info(id).pti_numrunning > 0
}

/// A number that grows by one with each thread of this process.
pub(super) fn own_threads() -> u64 {
    task_info(std::process::id()).pti_threadnum as u64
}

pub(super) fn is_noexec(folder: &CStr) -> bool {
    // SAFETY: the struct is plain numbers, and the call writes only to it. On failure it stays 0.
    let disk = unsafe {
        let mut disk: libc::statfs = std::mem::zeroed();
        libc::statfs(folder.as_ptr(), &raw mut disk);
        disk
    };
    disk.f_flags & libc::MNT_NOEXEC.cast_unsigned() != 0
}

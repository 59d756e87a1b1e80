//! What Linux tells of processes, mostly through `/proc`. A process that is gone has used nothing.

use std::collections::HashSet;
use std::ffi::CStr;
use std::fs;
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::time::Duration;

use super::clock::read_clock;

/// A process whose parent dies becomes the warden's child, so none can get away.
pub(super) const ADOPTS_ORPHANS: bool = true;

pub(super) fn adopt_orphans() {
    // SAFETY: a plain system call.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1) };
}

/// Finds a process's descendants again and again. Not every kernel lists a process's children, so this asks each
/// process for its parent, and remembers the answer.
#[derive(Debug, Default)]
pub(super) struct DescendantFinder {
    strangers: HashSet<u32>,
    descendants: Vec<u32>,
}

impl DescendantFinder {
    /// A finder for a process that is not started yet, and so has no descendant among those that run now.
    pub(super) fn before_start() -> Self {
        Self {
            strangers: process_ids().unwrap_or_default(),
            descendants: Vec::new(),
        }
    }

    /// The descendants of `root`, each after its parent.
    pub(super) fn find(&mut self, root: u32) -> Vec<u32> {
        let Some(mut running) = process_ids() else {
            return self.descendants.clone();
        };
        running.remove(&root);
        // This forgets the processes that have ended, and leaves only the new ones in `running`.
        self.strangers.retain(|id| running.remove(id));
        self.descendants.retain(|id| running.remove(id));
        let with_parent = |id| Some((id, Stat::read(id)?.parent));
        let mut newcomers = Vec::from_iter(running.into_iter().filter_map(with_parent));
        // A newcomer's parent may be a newcomer too. One whose parent has just died is asked again next time.
        loop {
            let before = newcomers.len();
            let mut unplaced = Vec::new();
            for (id, parent) in newcomers {
                if parent == root || self.descendants.contains(&parent) {
                    self.descendants.push(id);
                } else if parent == 0 || self.strangers.contains(&parent) {
                    self.strangers.insert(id);
                } else {
                    unplaced.push((id, parent));
                }
            }
            if unplaced.len() == before {
                return self.descendants.clone();
            }
            newcomers = unplaced;
        }
    }
}

fn process_ids() -> Option<HashSet<u32>> {
    let entries = fs::read_dir("/proc").ok()?.flatten();
    Some(
        entries
            .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
            .collect(),
    )
}

/// The fields of `/proc/ID/stat` that are used here.
struct Stat {
    is_runnable: bool,
    parent: u32,
    /// The processor time of the children that it has waited for, in clock ticks.
    children_ticks: u64,
    threads: u64,
    resident_pages: u64,
}

impl Stat {
    fn read(id: u32) -> Option<Self> {
        // This is done for every move of a program. One read gives all the fields that are used here.
        let mut buffer = [0; 1024];
        let mut file = fs::File::open(format!("/proc/{id}/stat")).ok()?;
        let length = file.read(&mut buffer).ok()?;
        // The name comes second, in brackets, and may hold anything. The manual counts the fields from 1.
        let name_end = memchr::memrchr(b')', &buffer[..length])?;
        let after_name = str::from_utf8(&buffer[name_end + 1..length]).ok()?;
        let mut fields = [""; 22];
        for (field, text) in fields.iter_mut().zip(after_name.split_ascii_whitespace()) {
            *field = text;
        }
        let number = |place: usize| fields[place - 3].parse::<u64>().ok();
        Some(Self {
            is_runnable: fields[0].starts_with(['R', 'D']),
            parent: number(4)? as u32,
            children_ticks: number(16)? + number(17)?,
            threads: number(20)?,
            resident_pages: number(24)?,
        })
    }
}

fn system_value(name: i32) -> u64 {
    // SAFETY: a plain library call.
    unsafe { libc::sysconf(name) as u64 }
}

/// The processor time of a process's own threads.
pub(super) fn cpu_time(id: u32) -> Duration {
    let mut clock = 0;
    // SAFETY: the call writes only through the reference that it is given.
    if unsafe { libc::clock_getcpuclockid(id.cast_signed(), &raw mut clock) } != 0 {
        return Duration::ZERO;
    }
    read_clock(clock)
}

/// The processor time of a process's children that have ended.
pub(super) fn ended_children_time(id: u32) -> Duration {
    let ticks = Stat::read(id).map_or(0, |stat| stat.children_ticks);
    Duration::from_millis(ticks * 1000 / system_value(libc::_SC_CLK_TCK))
}

/// Resident memory in bytes, with all that is shared with other processes.
pub(super) fn memory(id: u32) -> u64 {
    Stat::read(id).map_or(0, |stat| stat.resident_pages) * system_value(libc::_SC_PAGESIZE)
}

/// Resident memory in bytes, with each shared page divided among its users. It is slow to work out.
pub(super) fn proportional_memory(id: u32) -> u64 {
    match named_number(&format!("/proc/{id}/smaps_rollup"), "Pss:") {
        Some(kibibytes) => kibibytes << 10,
        None => memory(id),
    }
}

/// How many bytes a process has written, to files and pipes alike.
pub(super) fn bytes_written(id: u32) -> Option<u64> {
    named_number(&format!("/proc/{id}/io"), "wchar:")
}

fn named_number(path: &str, name: &str) -> Option<u64> {
    let text = fs::read_to_string(path).ok()?;
    let value = text.lines().find_map(|line| line.strip_prefix(name))?;
    value.split_whitespace().next()?.parse().ok()
}

/// Whether one of a process's threads is running, or waiting for a processor or the disk.
pub(super) fn is_runnable(id: u32) -> bool {
    let Some(first) = Stat::read(id) else {
        return false;
    };
    if first.threads == 1 {
        return first.is_runnable;
    }
    let mut threads = fs::read_dir(format!("/proc/{id}/task"))
        .into_iter()
        .flatten()
        .flatten();
    threads.any(|thread| {
        let bytes = fs::read(thread.path().join("stat")).unwrap_or_default();
        let line = String::from_utf8_lossy(&bytes);
        line.rsplit_once(") ")
            .is_some_and(|(_, state)| state.starts_with(['R', 'D']))
    })
}

/// A number that grows by one with each thread of this process.
pub(super) fn own_threads() -> u64 {
    fs::metadata("/proc/self/task").map_or(0, |folder| folder.nlink())
}

pub(super) fn is_noexec(folder: &CStr) -> bool {
    // SAFETY: the struct is plain numbers, and the call writes only to it. On failure it stays 0.
    let disk = unsafe {
        let mut disk: libc::statvfs = std::mem::zeroed();
        libc::statvfs(folder.as_ptr(), &raw mut disk);
        disk
    };
    disk.f_flag & libc::ST_NOEXEC != 0
}

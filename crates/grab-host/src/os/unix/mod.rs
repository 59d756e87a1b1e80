//! Linux and macOS.

mod clock;
#[cfg(not(target_os = "macos"))]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
mod pipe;
mod processes;
mod stdio;
mod warden;

use std::ffi::{CStr, CString};
use std::fs::File;
use std::io;

use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;

pub use self::clock::own_cpu_time;
#[cfg(not(target_os = "macos"))]
use self::linux as kernel;
#[cfg(target_os = "macos")]
use self::macos as kernel;
pub(crate) use self::pipe::write_without_waiting;
pub(crate) use self::processes::Processes;
pub(crate) use self::stdio::take_stdio;
pub(crate) use self::warden::run_if_warden;

/// The limit of open files to ask for. Robots inherit it, and some programs cannot cope with a far higher one.
const WANTED_FILES: u64 = 1 << 16;

pub(crate) fn describe_exit(status: ExitStatus) -> String {
    match status.signal() {
        None => format!("exited with code {}", status.code().unwrap_or_default()),
        Some(libc::SIGABRT) => "aborted".to_owned(),
        Some(libc::SIGSEGV) => "crashed with a segmentation fault".to_owned(),
        Some(libc::SIGBUS) => "crashed with a bus error".to_owned(),
        Some(libc::SIGILL) => "crashed with an illegal instruction".to_owned(),
        Some(libc::SIGKILL) => "was killed".to_owned(),
        Some(signal) => format!("was ended by signal {signal}"),
    }
}

/// Whether a process ended as one does that a person, a scheduler or a kernel short of memory has stopped.
pub(crate) fn was_killed(status: ExitStatus) -> bool {
    matches!(status.signal(), Some(libc::SIGKILL | libc::SIGTERM))
}

/// Makes a rename last through a power cut. Some file systems cannot, and the file is whole either way.
pub(crate) fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// Makes a symbolic link.
pub(crate) fn link_file(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// Whether a folder is on a disk that was mounted with `noexec`, from which no library can be loaded.
pub(crate) fn forbids_code(folder: &Path) -> bool {
    CString::new(folder.as_os_str().as_bytes()).is_ok_and(|folder| kernel::is_noexec(&folder))
}

pub(crate) fn own_executable() -> io::Result<PathBuf> {
    // This name still leads to the running program after a rebuild or an update has replaced its file.
    let running = Path::new("/proc/self/exe");
    if running.exists() {
        Ok(running.to_owned())
    } else {
        std::env::current_exe()
    }
}

/// Lets this process open as many files as the system allows it. The usual soft limit, 256 on macOS, is too few for
/// a tournament on many cores.
pub(crate) fn raise_file_limit() {
    let _ = rlimit::increase_nofile_limit(WANTED_FILES);
}

/// What a process's code shares on Unix, beyond what it shares everywhere.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct SharedSettings {
    file_mask: libc::mode_t,
    limits: [Option<(u64, u64)>; 5],
    signal_handlers: [usize; 4],
    locale: Option<CString>,
    /// A thread that a robot leaves running would be charged to whichever robot moves.
    threads: u64,
}

impl SharedSettings {
    pub(super) fn now() -> Self {
        use rlimit::Resource;
        let limits = [
            Resource::AS,
            Resource::CPU,
            Resource::DATA,
            Resource::FSIZE,
            Resource::NOFILE,
        ];
        let signals = [libc::SIGALRM, libc::SIGCHLD, libc::SIGFPE, libc::SIGPIPE];
        Self {
            file_mask: file_mask(),
            limits: limits.map(|limit| limit.get().ok()),
            signal_handlers: signals.map(signal_handler),
            locale: locale(),
            threads: kernel::own_threads(),
        }
    }
}

fn file_mask() -> libc::mode_t {
    // SAFETY: plain system calls. The mask can only be read by setting it, so it is put back at once.
    unsafe {
        let mask = libc::umask(0o077);
        libc::umask(mask);
        mask
    }
}

fn signal_handler(signal: i32) -> usize {
    // SAFETY: the struct is plain numbers. With no new action, the call only writes the present one into it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action);
        action.sa_sigaction
    }
}

fn locale() -> Option<CString> {
    // SAFETY: with no new locale, the call only returns the present one's name, which is copied at once.
    unsafe {
        let name = libc::setlocale(libc::LC_ALL, std::ptr::null());
        if name.is_null() {
            return None;
        }
        Some(CStr::from_ptr(name).to_owned())
    }
}

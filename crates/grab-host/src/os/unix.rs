//! Linux and macOS.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use crate::Usage;

/// A process group that ends when this value is dropped or this process dies, however it dies.
///
/// Its leader is a shell that waits for the end of a pipe from here, removes the scratch folder and kills the group. A
/// thread in the robot's process could not do that for a robot in another language, or for a wrecked one.
#[derive(Debug)]
pub(crate) struct Family {
    warden: Child,
}

impl Family {
    pub(crate) fn spawn(command: &mut Command, scratch: &Path) -> io::Result<(Child, Family)> {
        let warden = Command::new("/bin/sh")
            .args([
                "-c",
                r#"trap '' HUP INT TERM; read -r _; command -p rm -rf -- "$1"; kill -s KILL 0"#,
                "grab-warden",
            ])
            .arg(scratch)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        let family = Family { warden };
        Ok((command.process_group(family.group()).spawn()?, family))
    }

    pub(crate) fn kill(&self) {
        // SAFETY: a plain system call. The group's id cannot have been reused, since its leader is not yet reaped.
        unsafe { libc::killpg(self.group(), libc::SIGKILL) };
    }

    fn group(&self) -> i32 {
        self.warden.id().cast_signed()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill();
        let _ = self.warden.wait();
    }
}

pub(crate) fn take_stdio() -> io::Result<(File, File)> {
    let input = io::stdin().as_fd().try_clone_to_owned()?;
    let output = io::stdout().as_fd().try_clone_to_owned()?;
    let nothing = File::open("/dev/null")?;
    for (from, to) in [
        (nothing.as_raw_fd(), libc::STDIN_FILENO),
        (libc::STDERR_FILENO, libc::STDOUT_FILENO),
    ] {
        // SAFETY: both descriptors are open, and the standard streams stay valid: they only lead elsewhere.
        if unsafe { libc::dup2(from, to) } < 0 {
            return Err(io::Error::last_os_error());
        }
    }
    Ok((input.into(), output.into()))
}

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

/// Makes a rename last through a power cut. Some file systems cannot, and the file is whole either way.
pub(crate) fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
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

#[cfg(not(target_os = "macos"))]
pub(crate) fn usage(process: u32) -> Usage {
    let (mut clock, mut time) = (
        0,
        libc::timespec {
            tv_sec: 0,
            tv_nsec: 0,
        },
    );
    // SAFETY: each call writes only through the reference that it is given. On failure the time stays 0.
    let page = unsafe {
        if libc::clock_getcpuclockid(process.cast_signed(), &raw mut clock) == 0 {
            libc::clock_gettime(clock, &raw mut time);
        }
        libc::sysconf(libc::_SC_PAGESIZE)
    };
    let sizes = std::fs::read_to_string(format!("/proc/{process}/statm")).unwrap_or_default();
    let pages: u64 = sizes
        .split(' ')
        .nth(1)
        .and_then(|resident| resident.parse().ok())
        .unwrap_or(0);
    Usage {
        cpu: Duration::new(time.tv_sec as u64, time.tv_nsec as u32),
        memory: pages * page as u64,
    }
}

/// Whether some thread is running, or waiting for a processor or the disk.
#[cfg(not(target_os = "macos"))]
pub(crate) fn is_runnable(process: u32) -> bool {
    let mut threads = std::fs::read_dir(format!("/proc/{process}/task"))
        .into_iter()
        .flatten()
        .flatten();
    threads.any(|thread| {
        let line = std::fs::read_to_string(thread.path().join("stat")).unwrap_or_default();
        line.rsplit_once(") ")
            .is_some_and(|(_, state)| state.starts_with(['R', 'D']))
    })
}

#[cfg(target_os = "macos")]
fn task_info(process: u32) -> libc::proc_taskinfo {
    // SAFETY: the struct is plain numbers, and the call writes at most the size given. On failure it stays 0.
    unsafe {
        let mut info: libc::proc_taskinfo = std::mem::zeroed();
        let size = size_of_val(&info) as i32;
        libc::proc_pidinfo(
            process.cast_signed(),
            libc::PROC_PIDTASKINFO,
            0,
            (&raw mut info).cast(),
            size,
        );
        info
    }
}

#[cfg(target_os = "macos")]
#[allow(deprecated, reason = "libc points to another crate for this one call")]
pub(crate) fn usage(process: u32) -> Usage {
    let info = task_info(process);
    let mut tick = libc::mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: the call writes only through the reference that it is given.
    unsafe { libc::mach_timebase_info(&raw mut tick) };
    let nanos = (info.pti_total_user + info.pti_total_system) * u64::from(tick.numer)
        / u64::from(tick.denom);
    Usage {
        cpu: Duration::from_nanos(nanos),
        memory: info.pti_resident_size,
    }
}

#[cfg(target_os = "macos")]
pub(crate) fn is_runnable(process: u32) -> bool {
    task_info(process).pti_numrunning > 0
}

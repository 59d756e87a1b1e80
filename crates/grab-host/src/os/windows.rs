//! Windows.

use std::fs::File;
use std::io;
use std::os::windows::io::{
    AsHandle, AsRawHandle, FromRawHandle, HandleOrNull, IntoRawHandle, OwnedHandle, RawHandle,
};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use windows_sys::Win32::Foundation::{
    FILETIME, HANDLE_FLAG_INHERIT, STATUS_ACCESS_VIOLATION, STATUS_STACK_BUFFER_OVERRUN,
    STATUS_STACK_OVERFLOW, SetHandleInformation,
};
use windows_sys::Win32::System::Console::{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectExtendedLimitInformation, SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NO_WINDOW, GetProcessTimes, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION,
};

use crate::Usage;

/// A job whose processes end when this value is dropped or this process dies, however it dies.
#[derive(Debug)]
pub(crate) struct Family {
    job: OwnedHandle,
}

impl Family {
    pub(crate) fn spawn(command: &mut Command, _scratch: &Path) -> io::Result<(Child, Family)> {
        // SAFETY: null arguments ask for an unnamed job, and the new handle is ours.
        let job = unsafe { owned(CreateJobObjectW(std::ptr::null(), std::ptr::null())) }?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (class, size) = (
            JobObjectExtendedLimitInformation,
            size_of_val(&limits) as u32,
        );
        // SAFETY: the job is open, and the struct is of the class and size given.
        succeeded(unsafe {
            SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size)
        })?;
        let mut child = command.creation_flags(CREATE_NO_WINDOW).spawn()?;
        // SAFETY: both handles are open.
        if let Err(error) = succeeded(unsafe {
            AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle())
        }) {
            let _ = child.kill();
            return Err(error);
        }
        Ok((child, Family { job }))
    }

    pub(crate) fn kill(&self) {
        // SAFETY: the job is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
    }
}

/// # Safety
/// The handle must be null, or open and owned by nothing else.
unsafe fn owned(handle: RawHandle) -> io::Result<OwnedHandle> {
    // SAFETY: as the caller promises.
    unsafe { HandleOrNull::from_raw_handle(handle) }
        .try_into()
        .map_err(|_| io::Error::last_os_error())
}

fn succeeded(result: i32) -> io::Result<()> {
    if result == 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}

pub(crate) fn take_stdio() -> io::Result<(File, File)> {
    let (input, output) = (
        io::stdin().as_handle().as_raw_handle(),
        io::stdout().as_handle().as_raw_handle(),
    );
    let nothing = File::open("NUL")?.into_raw_handle();
    // SAFETY: all handles are open. Once the standard ones lead elsewhere, nothing else owns the two pipes.
    unsafe {
        // A crash must end the process, not open a dialog.
        SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
        succeeded(SetStdHandle(STD_INPUT_HANDLE, nothing))?;
        succeeded(SetStdHandle(
            STD_OUTPUT_HANDLE,
            io::stderr().as_raw_handle(),
        ))?;
        SetHandleInformation(input, HANDLE_FLAG_INHERIT, 0);
        SetHandleInformation(output, HANDLE_FLAG_INHERIT, 0);
        Ok((File::from_raw_handle(input), File::from_raw_handle(output)))
    }
}

pub(crate) fn describe_exit(status: ExitStatus) -> String {
    match status.code().unwrap_or_default() {
        STATUS_ACCESS_VIOLATION => "crashed with a segmentation fault".to_owned(),
        STATUS_STACK_OVERFLOW => "overflowed its stack".to_owned(),
        STATUS_STACK_BUFFER_OVERRUN => "aborted".to_owned(),
        code @ ..0 => format!("crashed with status {code:#x}"),
        code => format!("exited with code {code}"),
    }
}

/// NTFS journals a rename by itself.
pub(crate) fn sync_folder(_folder: &Path) {}

pub(crate) fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub(crate) fn usage(process: u32) -> Usage {
    // SAFETY: the new handle is ours.
    let Ok(handle) = (unsafe { owned(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, process)) })
    else {
        return Usage::default();
    };
    let [mut began, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
    let mut memory = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the handle is open, and each call writes only through its references. On failure they stay 0.
    unsafe {
        GetProcessTimes(
            handle.as_raw_handle(),
            &raw mut began,
            &raw mut ended,
            &raw mut kernel,
            &raw mut user,
        );
        K32GetProcessMemoryInfo(
            handle.as_raw_handle(),
            &raw mut memory,
            size_of::<PROCESS_MEMORY_COUNTERS>() as u32,
        );
    }
    let nanos = |time: FILETIME| {
        100 * (u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime))
    };
    Usage {
        cpu: Duration::from_nanos(nanos(kernel) + nanos(user)),
        memory: memory.WorkingSetSize as u64,
    }
}

/// Windows has no cheap way to tell, so all waiting counts toward the generous limit for sleepers.
pub(crate) fn is_runnable(_process: u32) -> bool {
    false
}

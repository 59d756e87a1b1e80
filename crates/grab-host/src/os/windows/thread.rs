//! What Windows tells of a process's threads.
//!
//! The documented calls copy out every thread of the machine, which takes milliseconds: too long to do for each move.
//! These calls of `ntdll` touch one process only. They are in Windows 10 and later.

use std::ffi::c_void;
use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::ptr;

use windows_sys::Wdk::System::Threading::{
    NtQueryInformationThread, THREADINFOCLASS, ThreadQuerySetWin32StartAddress,
};
use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS, WAIT_TIMEOUT};
use windows_sys::Win32::System::LibraryLoader::{
    GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
    GetModuleHandleExW, GetModuleHandleW,
};
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, THREAD_QUERY_INFORMATION, THREAD_SYNCHRONIZE, WaitForSingleObject,
};
use windows_sys::Win32::System::WindowsProgramming::SYSTEM_THREAD_INFORMATION;
use windows_sys::w;

use super::result::nt_succeeded;

#[link(name = "ntdll", kind = "raw-dylib")]
unsafe extern "system" {
    fn NtGetNextThread(
        process: HANDLE,
        previous: HANDLE,
        rights: u32,
        attributes: u32,
        flags: u32,
        next: *mut HANDLE,
    ) -> NTSTATUS;
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// `ThreadSystemThreadInformation`: the question that a `SYSTEM_THREAD_INFORMATION` answers.
const SCHEDULING: THREADINFOCLASS = 40;

// A thread's states.
const READY: u32 = 1;
const RUNNING: u32 = 2;
const STANDBY: u32 = 3;
const WAITING: u32 = 5;
const TRANSITION: u32 = 6;
const DEFERRED_READY: u32 = 7;

/// The reasons for waiting that mean paging: `FreePage`, `PageIn`, `WrFreePage` and `WrPageIn`.
const PAGING: [u32; 4] = [1, 2, 8, 9];

pub(super) struct Thread(OwnedHandle);

impl Thread {
    /// Whether it is running, or waiting for a processor or for paging.
    pub(super) fn is_runnable(&self) -> bool {
        let mut info = SYSTEM_THREAD_INFORMATION::default();
        // SAFETY: the struct is of this class.
        if unsafe { self.query(SCHEDULING, &mut info) }.is_err() {
            return false;
        }
        match info.ThreadState {
            READY | RUNNING | STANDBY | TRANSITION | DEFERRED_READY => true,
            WAITING => PAGING.contains(&info.WaitReason),
            _ => false,
        }
    }

    fn is_alive(&self) -> bool {
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.0.as_raw_handle(), 0) == WAIT_TIMEOUT }
    }

    /// Whether a thread of this process was started by Windows itself, whose code for that is in `ntdll`.
    fn belongs_to_system(&self) -> bool {
        let flags =
            GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
        let mut start = ptr::null::<c_void>();
        let mut module = ptr::null_mut();
        // SAFETY: the answer of this class is an address, which is only looked up. On failure both stay null.
        unsafe {
            let _ = self.query(ThreadQuerySetWin32StartAddress, &mut start);
            GetModuleHandleExW(flags, start.cast(), &raw mut module);
            module == GetModuleHandleW(w!("ntdll.dll"))
        }
    }

    /// # Safety
    /// `T` must be what Windows writes for `class`.
    unsafe fn query<T>(&self, class: THREADINFOCLASS, answer: &mut T) -> io::Result<()> {
        // SAFETY: the handle is open, and the call writes at most the size given.
        nt_succeeded(unsafe {
            NtQueryInformationThread(
                self.0.as_raw_handle(),
                class,
                ptr::from_mut(answer).cast(),
                size_of::<T>() as u32,
                ptr::null_mut(),
            )
        })
    }
}

/// A process's threads. Some may have ended.
pub(super) fn all_of(process: RawHandle) -> Vec<Thread> {
    let rights = THREAD_QUERY_INFORMATION | THREAD_SYNCHRONIZE;
    let mut threads = Vec::new();
    let mut previous = ptr::null_mut();
    loop {
        let mut next = ptr::null_mut();
        // SAFETY: the call checks both handles, and writes only through its reference.
        let status = unsafe { NtGetNextThread(process, previous, rights, 0, 0, &raw mut next) };
        if nt_succeeded(status).is_err() {
            return threads;
        }
        // SAFETY: the new handle is ours.
        threads.push(Thread(unsafe { OwnedHandle::from_raw_handle(next) }));
        previous = next;
    }
}

/// Lets a process run that was started suspended.
pub(super) fn resume_all(process: &impl AsRawHandle) -> io::Result<()> {
    // SAFETY: the handle is open.
    nt_succeeded(unsafe { NtResumeProcess(process.as_raw_handle()) })
}

/// The threads of this process, without those that Windows starts and ends when it likes, such as its loader's.
pub(super) fn count_own() -> usize {
    // SAFETY: a plain system call. Its handle need not be closed.
    all_of(unsafe { GetCurrentProcess() })
        .iter()
        .filter(|thread| thread.is_alive() && !thread.belongs_to_system())
        .count()
}

#[cfg(test)]
mod tests {
    use std::os::windows::io::AsHandle;
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn a_thread_that_works_is_runnable_and_one_that_waits_is_not() {
        // SAFETY: a plain system call.
        let own_threads = all_of(unsafe { GetCurrentProcess() });
        assert!(own_threads.iter().any(Thread::is_runnable));

        let (wake, woken) = mpsc::channel::<()>();
        let waiter = std::thread::spawn(move || woken.recv());
        let thread = Thread(waiter.as_handle().try_clone_to_owned().unwrap());
        while thread.is_runnable() {
            std::thread::yield_now();
        }
        assert!(thread.is_alive() && !thread.belongs_to_system());
        wake.send(()).unwrap();
        waiter.join().unwrap().unwrap();
        assert!(!thread.is_alive());
    }
}

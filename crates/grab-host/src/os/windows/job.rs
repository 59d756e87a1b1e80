//! A job object: a set of processes that their children join too, and that none can leave.

use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::ptr;
use std::time::Duration;

use windows_sys::Win32::Foundation::ERROR_MORE_DATA;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, IsProcessInJob,
    JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_BASIC_AND_IO_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation,
    JobObjectBasicAndIoAccountingInformation, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};

use super::clock;
use super::exit::KILLED;
use super::result::{owned, succeeded};

/// The most processes of one job that are listed.
const MOST_PROCESSES: usize = 1024;

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for the list.
#[repr(C)]
struct IdList {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_PROCESSES],
}

/// Its processes are killed when this value is dropped or this process dies, however it dies.
#[derive(Debug)]
pub(super) struct JobObject(OwnedHandle);

impl JobObject {
    pub(super) fn new() -> io::Result<Self> {
        // SAFETY: null arguments ask for an unnamed job, and the new handle is ours.
        let job = unsafe { owned(CreateJobObjectW(ptr::null(), ptr::null())) }?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: the job is open, and the struct is of the class and size given.
        succeeded(unsafe {
            SetInformationJobObject(
                job.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size_of_val(&limits) as u32,
            )
        })?;
        Ok(Self(job))
    }

    pub(super) fn add(&self, process: &impl AsRawHandle) -> io::Result<()> {
        // SAFETY: both handles are open.
        succeeded(unsafe {
            AssignProcessToJobObject(self.0.as_raw_handle(), process.as_raw_handle())
        })
    }

    pub(super) fn contains(&self, process: &impl AsRawHandle) -> bool {
        let mut answer = 0;
        // SAFETY: both handles are open, and the call writes only through its reference. On failure that stays 0.
        unsafe {
            IsProcessInJob(
                process.as_raw_handle(),
                self.0.as_raw_handle(),
                &raw mut answer,
            );
        }
        answer != 0
    }

    /// Has all its processes killed, without waiting for that.
    pub(super) fn kill(&self) {
        // SAFETY: the job is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), KILLED.cast_unsigned()) };
    }

    /// The processes that have not ended.
    pub(super) fn process_ids(&self) -> io::Result<Vec<u32>> {
        let mut list = IdList {
            assigned: 0,
            listed: 0,
            ids: [0; MOST_PROCESSES],
        };
        // SAFETY: the struct is of this class.
        if let Err(error) = unsafe { self.query(JobObjectBasicProcessIdList, &mut list) }
            && error.raw_os_error() != Some(ERROR_MORE_DATA.cast_signed())
        {
            return Err(error);
        }
        let ids = list.ids.iter().take(list.listed as usize);
        Ok(ids.map(|&id| id as u32).collect())
    }

    /// The sampled processor time of all its processes, those that have ended included.
    pub(super) fn sampled_time(&self) -> Duration {
        let mut account = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: the struct is of this class. On failure it stays 0.
        let _ = unsafe { self.query(JobObjectBasicAccountingInformation, &mut account) };
        clock::from_units((account.TotalKernelTime + account.TotalUserTime).cast_unsigned())
    }

    /// How many bytes all its processes have written, to files and pipes alike.
    pub(super) fn bytes_written(&self) -> io::Result<u64> {
        let mut account = JOBOBJECT_BASIC_AND_IO_ACCOUNTING_INFORMATION::default();
        // SAFETY: the struct is of this class.
        unsafe { self.query(JobObjectBasicAndIoAccountingInformation, &mut account) }?;
        Ok(account.IoInfo.WriteTransferCount)
    }

    /// # Safety
    /// `T` must be the struct that Windows writes for `class`.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, answer: &mut T) -> io::Result<()> {
        // SAFETY: the job is open, and the call writes at most the size given.
        succeeded(unsafe {
            QueryInformationJobObject(
                self.0.as_raw_handle(),
                class,
                ptr::from_mut(answer).cast(),
                size_of::<T>() as u32,
                ptr::null_mut(),
            )
        })
    }
}

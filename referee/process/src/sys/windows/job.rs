//! A child in a Job Object, which none of its descendants can leave.

use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::os::windows::process::ExitStatusExt;
use std::process::ExitStatus;
use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::WAIT_OBJECT_0;
use windows_sys::Win32::System::JobObjects::{
    CreateJobObjectW, JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation,
    QueryInformationJobObject, SetInformationJobObject, TerminateJobObject,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    GetExitCodeProcess, OpenProcess, WaitForSingleObject, PROCESS_QUERY_LIMITED_INFORMATION,
};

use super::{check, own};

/// Bounds the work that a bot which starts processes without end can cause.
const MOST_PROCESSES: usize = 1024;
/// A process that is stuck in a driver must not hold up the run.
const LONGEST_END_MS: u32 = 5000;

pub struct Group {
    pub(super) job: OwnedHandle,
    pub(super) process: OwnedHandle,
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for the list.
#[repr(C)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_PROCESSES],
}

/// A job whose processes end when its handle closes, as it does when the referee is killed.
/// A crash in it opens no dialog.
pub(super) fn create() -> io::Result<OwnedHandle> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    // SAFETY: the handle is new, and the pointer and the size describe the struct of that class.
    unsafe {
        let job = own(CreateJobObjectW(null(), null()))?;
        check(SetInformationJobObject(
            job.as_raw_handle(),
            JobObjectExtendedLimitInformation,
            (&raw const limits).cast(),
            size_of_val(&limits) as u32,
        ))?;
        Ok(job)
    }
}

impl Group {
    /// How the child ended, if it has.
    pub fn exit_status(&mut self) -> io::Result<Option<ExitStatus>> {
        if !self.has_ended_within(0) {
            return Ok(None);
        }
        let mut code = 0;
        // SAFETY: the handle is open, and the call stores one number.
        check(unsafe { GetExitCodeProcess(self.process.as_raw_handle(), &mut code) })?;
        Ok(Some(ExitStatus::from_raw(code)))
    }

    /// The larger of the job's working sets now and any one member's peak, in KiB.
    pub fn memory_kb(&self) -> u64 {
        let (mut now, mut peak) = (0, 0);
        for memory in self.members().into_iter().flat_map(memory_of) {
            now += memory.WorkingSetSize;
            peak = memory.PeakWorkingSetSize.max(peak);
        }
        now.max(peak) as u64 / 1024
    }

    /// Kills the job. No process has left it, so it does not matter whether the output is held.
    pub fn end(&mut self, _is_held: impl FnOnce() -> bool) {
        // SAFETY: the handle is open, and the call touches no memory.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        self.has_ended_within(LONGEST_END_MS);
    }

    fn has_ended_within(&self, ms: u32) -> bool {
        // SAFETY: the handle is open, and the call touches no memory.
        unsafe { WaitForSingleObject(self.process.as_raw_handle(), ms) == WAIT_OBJECT_0 }
    }

    fn members(&self) -> Vec<usize> {
        let mut members = Members {
            assigned: 0,
            listed: 0,
            ids: [0; MOST_PROCESSES],
        };
        // SAFETY: the pointer and the size describe the struct of that class.
        unsafe {
            QueryInformationJobObject(
                self.job.as_raw_handle(),
                JobObjectBasicProcessIdList,
                (&raw mut members).cast(),
                size_of::<Members>() as u32,
                null_mut(),
            );
        }
        let listed = members.ids.into_iter().take(members.listed as usize);
        listed.collect()
    }
}

fn memory_of(id: usize) -> io::Result<PROCESS_MEMORY_COUNTERS> {
    let mut memory = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&memory) as u32;
    // SAFETY: the handle is new, and the pointer and the size describe one struct.
    unsafe {
        let process = own(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id as u32))?;
        check(K32GetProcessMemoryInfo(
            process.as_raw_handle(),
            &mut memory,
            size,
        ))?;
    }
    Ok(memory)
}

//! The back end for Windows: Job Objects, and named pipes with overlapped I/O.

mod command_line;
mod console;
mod job;
mod pipe;
mod spawn;
mod transfer;

use std::io;
use std::os::windows::io::{FromRawHandle, OwnedHandle};
use std::process::ExitStatus;

use windows_sys::core::BOOL;
use windows_sys::Win32::Foundation::{
    ERROR_BAD_EXE_FORMAT, HANDLE, INVALID_HANDLE_VALUE, STATUS_ACCESS_VIOLATION,
    STATUS_CONTROL_C_EXIT, STATUS_DLL_NOT_FOUND, STATUS_ILLEGAL_INSTRUCTION,
    STATUS_INTEGER_DIVIDE_BY_ZERO, STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW,
    WAIT_OBJECT_0,
};
use windows_sys::Win32::System::Threading::WaitForSingleObject;

pub use console::cancel_on_signals;
pub use job::Group;
pub use pipe::{wait, Interest, Reader, Sink};
pub use spawn::spawn;

/// The error of starting a file that is no program.
pub const NOT_A_PROGRAM: i32 = ERROR_BAD_EXE_FORMAT as i32;

/// Windows itself kills a job whose referee has ended, so there is nothing to do.
pub mod janitor {
    pub fn enable() {}

    pub fn dismiss() {}

    pub fn run_if_asked(_words: &[String]) -> bool {
        false
    }
}

/// "exited with status 3", or "was killed by exception 0xC0000005 (an access violation)".
pub fn describe_exit(status: ExitStatus) -> String {
    let code = status.code().unwrap_or_default();
    let cause = match code {
        STATUS_ACCESS_VIOLATION => "an access violation",
        STATUS_CONTROL_C_EXIT => "Ctrl-C",
        STATUS_DLL_NOT_FOUND => "a missing DLL",
        STATUS_ILLEGAL_INSTRUCTION => "an illegal instruction",
        STATUS_INTEGER_DIVIDE_BY_ZERO => "a division by zero",
        STATUS_STACK_BUFFER_OVERRUN => "an abort",
        STATUS_STACK_OVERFLOW => "a stack overflow",
        _ if code as u32 >> 28 == 0xC => return format!("was killed by exception {code:#X}"),
        _ => return format!("exited with status {code}"),
    };
    format!("was killed by exception {code:#X} ({cause})")
}

/// Whether Ctrl-Break, or the closing of the console, ended the child.
pub fn was_asked_to_stop(status: ExitStatus) -> bool {
    status.code() == Some(STATUS_CONTROL_C_EXIT)
}

fn check(succeeded: BOOL) -> io::Result<()> {
    match succeeded {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

fn is(error: &io::Error, code: u32) -> bool {
    error.raw_os_error() == Some(code as i32)
}

fn is_set(event: HANDLE) -> bool {
    // SAFETY: touches no memory.
    unsafe { WaitForSingleObject(event, 0) == WAIT_OBJECT_0 }
}

/// Takes what a call that makes a handle has returned.
///
/// # Safety
///
/// Nothing else may close the handle.
unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    check((!handle.is_null() && handle != INVALID_HANDLE_VALUE).into())?;
    Ok(OwnedHandle::from_raw_handle(handle))
}

//! Overlapped I/O.

use std::cell::UnsafeCell;
use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::ptr::{null, null_mut};
use std::sync::Arc;

use windows_sys::Win32::Foundation::{
    ERROR_BROKEN_PIPE, ERROR_IO_PENDING, ERROR_OPERATION_ABORTED, HANDLE,
};
use windows_sys::Win32::Storage::FileSystem::{ReadFile, WriteFile};
use windows_sys::Win32::System::Threading::{CreateEventW, SetEvent};
use windows_sys::Win32::System::IO::{CancelIoEx, GetOverlappedResult, OVERLAPPED};

use super::{check, is, is_set, own};

/// A read or a write that the system carries on by itself. It owns all that the system points
/// to, and is not dropped before it has ended.
pub(super) struct Transfer {
    pipe: Arc<OwnedHandle>,
    event: OwnedHandle,
    state: Box<UnsafeCell<OVERLAPPED>>,
    pub bytes: Vec<u8>,
    started: bool,
}

// SAFETY: the only pointer in the state is the event's handle, which any thread may use.
unsafe impl Send for Transfer {}
// SAFETY: only the system writes to the state.
unsafe impl Sync for Transfer {}

impl Transfer {
    pub fn read(pipe: &Arc<OwnedHandle>, count: usize) -> io::Result<Transfer> {
        // SAFETY: the buffer has `count` bytes, and it and the state live until the read has ended.
        Transfer::start(pipe, vec![0; count], |pipe, buffer, state| unsafe {
            ReadFile(pipe, buffer, count as u32, null_mut(), state)
        })
    }

    pub fn write(pipe: &Arc<OwnedHandle>, bytes: &[u8]) -> io::Result<Transfer> {
        // SAFETY: the buffer is a copy of `bytes`, and it and the state live until the write has ended.
        Transfer::start(pipe, bytes.into(), |pipe, buffer, state| unsafe {
            WriteFile(pipe, buffer, bytes.len() as u32, null_mut(), state)
        })
    }

    fn start(
        pipe: &Arc<OwnedHandle>,
        bytes: Vec<u8>,
        call: impl FnOnce(HANDLE, *mut u8, *mut OVERLAPPED) -> i32,
    ) -> io::Result<Transfer> {
        // SAFETY: the handle is new.
        let event = unsafe { own(CreateEventW(null(), 1, 0, null())) }?;
        let state = OVERLAPPED {
            hEvent: event.as_raw_handle(),
            ..OVERLAPPED::default()
        };
        let mut transfer = Transfer {
            pipe: Arc::clone(pipe),
            event,
            state: Box::new(state.into()),
            bytes,
            started: false,
        };
        let buffer = transfer.bytes.as_mut_ptr();
        match check(call(pipe.as_raw_handle(), buffer, transfer.state.get())) {
            // SAFETY: touches no memory. The end of a pipe is news for whoever waits.
            Err(error) if is(&error, ERROR_BROKEN_PIPE) => {
                _ = unsafe { SetEvent(transfer.event()) }
            }
            Err(error) if !is(&error, ERROR_IO_PENDING) => return Err(error),
            _ => transfer.started = true,
        }
        Ok(transfer)
    }

    /// Set once the transfer has ended.
    pub fn event(&self) -> HANDLE {
        self.event.as_raw_handle()
    }

    /// Ends the transfer now, and returns the count of bytes that it moved.
    pub fn finish(&self) -> io::Result<usize> {
        if !self.started {
            return Ok(0);
        }
        let (pipe, state, mut count) = (self.pipe.as_raw_handle(), self.state.get(), 0);
        // SAFETY: the state is the one that the transfer was started with.
        let ended = check(unsafe {
            if !is_set(self.event()) {
                CancelIoEx(pipe, state);
            }
            GetOverlappedResult(pipe, state, &mut count, 1)
        });
        match ended {
            Err(error) if !is(&error, ERROR_OPERATION_ABORTED) => Err(error),
            _ => Ok(count as usize),
        }
    }
}

impl Drop for Transfer {
    fn drop(&mut self) {
        let _ = self.finish();
    }
}

//! Pipes that never block the referee. Only named pipes can be waited on with a time limit.

use std::collections::VecDeque;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::ptr::{null, null_mut};
use std::sync::{Arc, Once};
use std::time::Duration;

use windows_sys::Win32::Foundation::{ERROR_BROKEN_PIPE, HANDLE, WAIT_FAILED};
use windows_sys::Win32::Media::timeBeginPeriod;
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_FIRST_PIPE_INSTANCE, FILE_FLAG_OVERLAPPED, PIPE_ACCESS_INBOUND, PIPE_ACCESS_OUTBOUND,
};
use windows_sys::Win32::System::Pipes::{
    CreateNamedPipeW, PeekNamedPipe, PIPE_REJECT_REMOTE_CLIENTS,
};
use windows_sys::Win32::System::Threading::WaitForMultipleObjects;

use super::command_line::wide;
use super::transfer::Transfer;
use super::{check, is, is_set, own};

/// What a pipe holds, as on Linux.
const CAPACITY: usize = 64 * 1024;

/// Something to wait for.
pub enum Interest<'a> {
    Reader(&'a Reader),
    Sink(&'a Sink),
}

/// Waits up to `timeout`, rounded up to a millisecond, and says which pipes are ready.
pub fn wait<const N: usize>(
    pipes: [Option<Interest>; N],
    timeout: Duration,
) -> io::Result<[bool; N]> {
    static FINE_TIMER: Once = Once::new();
    // SAFETY: touches no memory. Without it, every wait is rounded up to 15.6 ms.
    FINE_TIMER.call_once(|| _ = unsafe { timeBeginPeriod(1) });
    // A read of no bytes takes nothing from the pipe, and ends when there is something to take.
    let mut probes = Vec::new();
    let mut events = [None; N];
    for (event, pipe) in events.iter_mut().zip(pipes) {
        *event = match pipe {
            Some(Interest::Reader(reader)) => {
                probes.push(Transfer::read(&reader.0, 0)?);
                probes.last().map(Transfer::event)
            }
            Some(Interest::Sink(sink)) => sink.unread.front().map(Transfer::event),
            None => None,
        };
    }
    wait_for_any(&Vec::from_iter(events.into_iter().flatten()), timeout)?;
    Ok(events.map(|event| event.is_some_and(is_set)))
}

fn wait_for_any(events: &[HANDLE], timeout: Duration) -> io::Result<()> {
    if events.is_empty() {
        std::thread::sleep(timeout);
        return Ok(());
    }
    let ms = u32::try_from(timeout.as_micros().div_ceil(1000)).map_err(io::Error::other)?;
    // SAFETY: the pointer and the length describe one live array.
    let woken = unsafe { WaitForMultipleObjects(events.len() as u32, events.as_ptr(), 0, ms) };
    check((woken != WAIT_FAILED).into())
}

/// Makes a pipe that holds `capacity` bytes, and returns our end and the child's.
fn open(access: u32, capacity: usize) -> io::Result<(Arc<OwnedHandle>, OwnedHandle)> {
    let id = std::process::id();
    let name = format!(
        r"\\.\pipe\plyground-{id}-{:x}",
        RandomState::new().hash_one(id)
    );
    let flags = access | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE;
    let (path, mode, size) = (wide(&name), PIPE_REJECT_REMOTE_CLIENTS, capacity as u32);
    // SAFETY: the path ends in NUL, and the handle is new.
    let ours = unsafe {
        own(CreateNamedPipeW(
            path.as_ptr(),
            flags,
            mode,
            1,
            size,
            size,
            0,
            null(),
        ))
    };
    let (ours, we_read) = (Arc::new(ours?), access == PIPE_ACCESS_INBOUND);
    let theirs = File::options().read(!we_read).write(we_read).open(name)?;
    Ok((ours, theirs.into()))
}

/// A child's stdin. Its pipe holds nothing, so that a write ends only when the child has read it.
pub struct Sink {
    /// The writes that were not seen to end, oldest first.
    unread: VecDeque<Transfer>,
    pipe: Arc<OwnedHandle>,
    /// Kept so that a dead child breaks no pipe.
    _reader: OwnedHandle,
}

impl Sink {
    /// The sink, and the end for the child.
    pub(super) fn open() -> io::Result<(Sink, OwnedHandle)> {
        let (pipe, childs_end) = open(PIPE_ACCESS_OUTBOUND, 0)?;
        let sink = Sink {
            unread: VecDeque::new(),
            pipe,
            _reader: childs_end.try_clone()?,
        };
        Ok((sink, childs_end))
    }

    /// Writes what fits, and returns the rest.
    pub fn write<'a>(&mut self, bytes: &'a [u8]) -> io::Result<&'a [u8]> {
        self.unread.retain(|write| !is_set(write.event()));
        let (now, rest) = bytes.split_at(bytes.len().min(CAPACITY - self.unread()));
        if !now.is_empty() {
            self.unread.push_back(Transfer::write(&self.pipe, now)?);
        }
        Ok(rest)
    }

    /// The bytes of the writes that the child has not read to their end.
    pub fn unread(&self) -> usize {
        let unread = self.unread.iter().filter(|write| !is_set(write.event()));
        unread.map(|write| write.bytes.len()).sum()
    }

    pub fn writable(&self) -> Interest<'_> {
        Interest::Sink(self)
    }
}

/// A child's stdout or stderr.
pub struct Reader(Arc<OwnedHandle>);

impl Reader {
    /// The reader, and the end for the child.
    pub(super) fn pipe() -> io::Result<(Reader, OwnedHandle)> {
        let (pipe, childs_end) = open(PIPE_ACCESS_INBOUND, CAPACITY)?;
        Ok((Reader(pipe), childs_end))
    }

    /// The count of bytes read: 0 at the end, and `None` if nothing is waiting.
    pub fn read(&mut self, buffer: &mut [u8]) -> io::Result<Option<usize>> {
        let waiting = match self.waiting() {
            Err(error) if is(&error, ERROR_BROKEN_PIPE) => return Ok(Some(0)),
            Ok(0) => return Ok(None),
            waiting => waiting?,
        };
        let read = Transfer::read(&self.0, waiting.min(buffer.len()))?;
        let count = read.finish()?;
        buffer[..count].copy_from_slice(&read.bytes[..count]);
        Ok((count > 0).then_some(count))
    }

    pub fn readable(&self) -> Interest<'_> {
        Interest::Reader(self)
    }

    fn waiting(&self) -> io::Result<usize> {
        let (pipe, mut count) = (self.0.as_raw_handle(), 0);
        // SAFETY: the handle is open, and the call stores one number.
        check(unsafe { PeekNamedPipe(pipe, null_mut(), 0, null_mut(), &mut count, null_mut()) })?;
        Ok(count as usize)
    }
}

//! Pipes that never block the referee.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::OwnedFd;
use std::time::Duration;

use rustix::event::{poll, PollFd, PollFlags};
use rustix::io::{ioctl_fionbio, ioctl_fionread, Errno};

/// Something to wait for.
pub type Interest<'a> = PollFd<'a>;

/// Waits up to `timeout`, and says which pipes are ready.
pub fn wait<const N: usize>(
    pipes: [Option<Interest>; N],
    timeout: Duration,
) -> io::Result<[bool; N]> {
    let mut wanted = pipes.iter().flatten().cloned();
    let filler = PollFd::from_borrowed_fd(rustix::fs::CWD, PollFlags::empty());
    let mut polled = [(); N].map(|()| wanted.next().unwrap_or_else(|| filler.clone()));
    let polled = &mut polled[..pipes.iter().flatten().count()];
    let timeout = timeout.try_into().map_err(io::Error::other)?;
    match poll(polled, Some(&timeout)) {
        Ok(_) | Err(Errno::AGAIN | Errno::INTR) => {}
        Err(error) => return Err(error.into()),
    }
    let mut ready = polled.iter().map(|pipe| !pipe.revents().is_empty());
    Ok(pipes.map(|pipe| pipe.is_some() && ready.next() == Some(true)))
}

/// A child's stdin.
pub struct Sink {
    writer: PipeWriter,
    /// Kept so that unread bytes can be counted, and a dead child breaks no pipe.
    reader: PipeReader,
}

impl Sink {
    /// The sink, and the end for the child.
    pub(super) fn open() -> io::Result<(Sink, PipeReader)> {
        let (reader, writer) = io::pipe()?;
        ioctl_fionbio(&writer, true)?;
        let childs_end = reader.try_clone()?;
        Ok((Sink { writer, reader }, childs_end))
    }

    /// Writes what fits, and returns the rest.
    pub fn write<'a>(&mut self, bytes: &'a [u8]) -> io::Result<&'a [u8]> {
        if bytes.is_empty() {
            return Ok(bytes);
        }
        match rustix::io::write(&self.writer, bytes) {
            Ok(written) => Ok(&bytes[written..]),
            Err(Errno::AGAIN | Errno::INTR) => Ok(bytes),
            Err(error) => Err(error.into()),
        }
    }

    /// The bytes that the child has yet to read.
    pub fn unread(&self) -> usize {
        ioctl_fionread(&self.reader).map_or(0, |count| count as usize)
    }

    pub fn writable(&self) -> Interest<'_> {
        PollFd::new(&self.writer, PollFlags::OUT)
    }
}

/// A child's stdout or stderr.
pub struct Reader(OwnedFd);

impl Reader {
    pub(super) fn new(end: OwnedFd) -> io::Result<Reader> {
        ioctl_fionbio(&end, true)?;
        Ok(Reader(end))
    }

    /// The reader, and the end for the child.
    pub(super) fn pipe() -> io::Result<(Reader, OwnedFd)> {
        let (reader, writer) = io::pipe()?;
        Ok((Reader::new(reader.into())?, writer.into()))
    }

    /// The count of bytes read: 0 at the end, and `None` if nothing is waiting.
    pub fn read(&mut self, buffer: &mut [u8]) -> io::Result<Option<usize>> {
        match rustix::io::read(&self.0, buffer) {
            Ok(count) => Ok(Some(count)),
            Err(Errno::AGAIN | Errno::INTR) => Ok(None),
            // This is how a terminal ends.
            Err(Errno::IO) => Ok(Some(0)),
            Err(error) => Err(error.into()),
        }
    }

    pub fn readable(&self) -> Interest<'_> {
        PollFd::new(&self.0, PollFlags::IN)
    }
}

//! A lock that keeps out other writers, and no reader.

use std::fs::{File, TryLockError};

/// Locks `file` until it is closed.
#[cfg(unix)]
pub fn try_lock(file: &File) -> Result<(), TryLockError> {
    file.try_lock()
}

/// Locks `file` until it is closed. Windows bars readers from the bytes that are locked, so this
/// locks one that lies past the end of any file.
#[cfg(windows)]
pub fn try_lock(file: &File) -> Result<(), TryLockError> {
    use std::os::windows::io::AsRawHandle;
    use windows_sys::Win32::Foundation::ERROR_LOCK_VIOLATION;
    use windows_sys::Win32::Storage::FileSystem::LockFile;

    const OFFSET_HIGH_HALF: u32 = 1 << 30;
    // SAFETY: the handle is open, and the call touches no memory.
    if unsafe { LockFile(file.as_raw_handle(), 0, OFFSET_HIGH_HALF, 1, 0) } != 0 {
        return Ok(());
    }
    match std::io::Error::last_os_error() {
        error if error.raw_os_error() == Some(ERROR_LOCK_VIOLATION as i32) => {
            Err(TryLockError::WouldBlock)
        }
        error => Err(TryLockError::Error(error)),
    }
}

//! What systems record of a file, each in its own way.

use std::fs::Metadata;
use std::io;
use std::path::Path;
use std::time::SystemTime;

/// A time that moves when a file is edited or replaced, even if its older date is put back.
#[cfg(unix)]
pub fn touched(file: &Metadata) -> SystemTime {
    use std::os::unix::fs::MetadataExt;
    let since = std::time::Duration::new(file.ctime().max(0) as u64, file.ctime_nsec() as u32);
    SystemTime::UNIX_EPOCH + since
}

#[cfg(windows)]
pub fn touched(file: &Metadata) -> SystemTime {
    let times = [file.created(), file.modified()].into_iter().flatten();
    times.max().unwrap_or(SystemTime::UNIX_EPOCH)
}

/// Whether a file has the mode of a program. Windows goes by the name, and so keeps none.
#[cfg(unix)]
pub fn is_executable(file: &Metadata) -> bool {
    std::os::unix::fs::PermissionsExt::mode(&file.permissions()) & 0o100 != 0
}

#[cfg(windows)]
pub fn is_executable(_: &Metadata) -> bool {
    false
}

/// Lets a file's owner read, write and perhaps run it.
#[cfg(unix)]
pub fn set_executable(path: &Path, is_executable: bool) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let shared = path.metadata()?.permissions().mode() & 0o044;
    let mode = 0o600
        | shared
        | if is_executable {
            0o100 | shared >> 2
        } else {
            0
        };
    std::fs::set_permissions(path, PermissionsExt::from_mode(mode))
}

#[cfg(windows)]
pub fn set_executable(_: &Path, _: bool) -> io::Result<()> {
    Ok(())
}

//! The back end for Linux, macOS and other Unix systems: process groups, `poll` and a janitor.

mod group;
pub mod janitor;
mod pipe;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(any(target_os = "linux", target_os = "macos")), path = "other.rs")]
mod system;

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::atomic::AtomicBool;
use std::sync::Arc;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

pub use group::{spawn, Group};
pub use pipe::{wait, Interest, Reader, Sink};
#[cfg(target_os = "linux")]
pub use system::{can_observe, is_marked, observe, Core};

/// The error of starting a file that is no program.
pub const NOT_A_PROGRAM: i32 = rustix::io::Errno::NOEXEC.raw_os_error();

/// "exited with status 3", or "was killed by signal: 11 (SIGSEGV)".
pub fn describe_exit(status: ExitStatus) -> String {
    match (status.code(), status.signal()) {
        (Some(code), _) => format!("exited with status {code}"),
        (None, Some(_)) => format!("was killed by {status}"),
        (None, None) => status.to_string(),
    }
}

/// Whether a request to stop ended the child. Shells and Java exit with 128 more than its number.
pub fn was_asked_to_stop(status: ExitStatus) -> bool {
    let signal = status.signal().or(status.code().map(|code| code - 128));
    matches!(signal, Some(SIGINT | SIGTERM | SIGHUP))
}

/// A flag that SIGINT and SIGTERM set, in place of ending the program.
pub fn cancel_on_signals() -> anyhow::Result<Arc<AtomicBool>> {
    let cancel = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&cancel))?;
    }
    // A limit on the size of files is then an error like a full disk.
    signal_hook::flag::register(SIGXFSZ, Arc::default())?;
    Ok(cancel)
}

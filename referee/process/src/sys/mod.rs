//! All that names an operating system. Each back end gives the same items:
//!
//! | item | job |
//! | --- | --- |
//! | `spawn`, `Group` | Starts a child; watches, measures and ends it with its descendants. |
//! | `Sink`, `Reader`, `Interest`, `wait` | Pipes that never block the referee |
//! | `janitor` | Ends the children of a referee that is killed. |
//! | `describe_exit`, `was_asked_to_stop`, `NOT_A_PROGRAM` | Reads how a child ended, or failed to start. |
//! | `Core` | A core of a job's own |
//! | `cancel_on_signals` | Turns a request to stop into a flag. |
//! | `observe`, `can_observe` | Sees which files a child uses. |
//! | `touched`, `is_executable`, `set_executable` | A file's last change, and its mode |
//! | `tether`, `was_stopped` | A child that ends with its parent, and whether another ended it |
//! | `try_lock` | Keeps a second writer out of a file. |
//! | `GetenvWatch` | Sees which variables a child asks for. |

mod file_lock;
mod files;
mod getenv_watch;
#[cfg(not(target_os = "linux"))]
mod no_cores;
#[cfg(not(target_os = "linux"))]
mod no_observer;
mod tether;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::path::Path;

pub use file_lock::try_lock;
pub use files::{is_executable, set_executable, touched};
pub use getenv_watch::GetenvWatch;
#[cfg(not(target_os = "linux"))]
pub(super) use no_cores::Core;
#[cfg(not(target_os = "linux"))]
pub use no_observer::{can_observe, is_marked, observe};
pub use tether::{tether, was_stopped};
#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

/// A child to start.
pub struct Request<'a> {
    /// A path, or a name to look for on the PATH.
    pub program: &'a Path,
    pub arguments: &'a [String],
    pub folder: Option<&'a Path>,
    /// Added to the referee's environment.
    pub env: Vec<(&'a str, &'a str)>,
    /// Whether to stop C's library from holding back what the child prints.
    pub unbuffered: bool,
    /// Whether it is a referee, whose own children need not flush either.
    #[cfg_attr(windows, allow(dead_code))]
    pub starts_bots: bool,
}

/// A child, and the referee's ends of its streams.
pub struct Started {
    pub group: Group,
    pub stdin: Sink,
    pub stdout: Reader,
    pub stderr: Reader,
}

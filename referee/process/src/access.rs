//! What a child is seen to do with files.

use std::path::PathBuf;

/// One use of a path, which may not exist.
#[derive(Debug)]
pub struct Access {
    /// The working folder, or the open folder, from which a relative `path` starts.
    pub folder: PathBuf,
    /// As the process gave it.
    pub path: PathBuf,
    pub purpose: Purpose,
    pub(crate) process: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To learn whether it is there, or how large it is.
    Look,
    /// To read a file, or list a folder.
    Read,
    /// To write, make, move or remove it.
    Write,
    Run,
}

impl Access {
    /// Whether the process was started with this variable. Ask while it waits for the observer.
    pub fn is_marked(&self, name: &str, value: &str) -> bool {
        crate::sys::is_marked(self.process, &format!("{name}={value}"))
    }
}

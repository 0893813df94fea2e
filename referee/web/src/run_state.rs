//! Whether the run behind a file has yet to begin, goes on, or has ended.

use std::path::Path;
use std::time::UNIX_EPOCH;

use serde_json::{json, Value};

use plyground_journal::lines::is_being_written;

/// A run builds its bots before it writes anything. A folder that is missing is a mistake, though.
pub fn is_awaited(path: &Path) -> bool {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty());
    match path.metadata() {
        Ok(about) => about.is_file() && about.len() == 0,
        Err(_) => !path.exists() && folder.is_none_or(Path::is_dir),
    }
}

/// Take this before reading the file, or a run that finishes meanwhile would seem to have stopped.
pub(super) struct Activity {
    is_running: bool,
    /// In seconds since 1970.
    last_written: u64,
}

impl Activity {
    pub fn of(path: &Path) -> Option<Activity> {
        let is_running = is_being_written(path)?;
        let written = path.metadata().ok()?.modified().ok()?;
        Some(Activity {
            is_running,
            last_written: written.duration_since(UNIX_EPOCH).ok()?.as_secs(),
        })
    }

    pub fn json(self, is_complete: bool) -> Value {
        let state = match (is_complete, self.is_running) {
            (true, _) => "finished",
            (false, true) => "running",
            (false, false) => "stopped",
        };
        json!({"state": state, "last_written": self.last_written})
    }
}

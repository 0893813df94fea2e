//! Seeing which variables a program asks the C library for, as C, C++, Rust and Node do.

use std::collections::HashSet;
use std::fs;
use std::process::Command;

use tempfile::TempDir;

const LIBRARY: &str = "watch.so";
const LOG: &str = "asked";

pub struct GetenvWatch(TempDir);

impl GetenvWatch {
    /// It needs Linux and a C compiler.
    pub fn build() -> Option<GetenvWatch> {
        let folder = cfg!(target_os = "linux").then(TempDir::new)?.ok()?;
        fs::write(folder.path().join(LOG), "").ok()?;
        fs::write(
            folder.path().join("watch.c"),
            include_str!("getenv_watch.c"),
        )
        .ok()?;
        let mut compiler = Command::new("cc");
        compiler.args(["-shared", "-fPIC", "-O1", "watch.c", "-o", LIBRARY]);
        let compiled = compiler.current_dir(&folder).output().ok()?;
        compiled.status.success().then_some(GetenvWatch(folder))
    }

    /// The variables that put a program, and all that it starts, under the watch.
    pub fn env(&self) -> [(String, String); 2] {
        let path = |name| self.0.path().join(name).display().to_string();
        let others = std::env::var("LD_PRELOAD").unwrap_or_default();
        [
            ("LD_PRELOAD".into(), format!("{others}:{}", path(LIBRARY))),
            ("PLYGROUND_GETENV_LOG".into(), path(LOG)),
        ]
    }

    /// The variables that have been asked for so far, of those that were set. It is empty only if
    /// no program has loaded the watch.
    pub fn asked(&self) -> HashSet<String> {
        let log = fs::read(self.0.path().join(LOG)).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        log.lines().map(String::from).collect()
    }
}

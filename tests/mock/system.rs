//! Steps that differ by operating system.
//!
//! | step | what it does |
//! | --- | --- |
//! | `spawn [apart] [mute] (SCRIPT)` | Starts a child, whose id is `$child`: in a process group of its own; without the mock's streams. |
//! | `close-stdout` | Closes stdout. |
//! | `say-unflushed WORD...` | Writes a line with C's `puts`, and never flushes. |
//! | `prompt-unflushed TEXT` | Writes only the text, never flushes, and waits for input with C's `getchar`. |
//! | `abort` | Dies as a failed assertion in C does. |
//! | `ignore-signals` | Ignores all polite requests to end. |
//! | `signal NAME self\|parent` | Sends KILL, TERM, STOP or CONT. Unix only. |

use std::ffi::CString;
use std::process::Stdio;

use crate::{carried, Mock};

pub fn step(mock: &mut Mock, words: &[&str]) -> bool {
    match words {
        ["spawn", options @ .., script] => mock.set("child", spawn(options, script)),
        ["close-stdout"] => {
            // SAFETY: the script does not write to stdout again.
            unsafe { libc::close(1) };
        }
        ["say-unflushed", text @ ..] => {
            let line = CString::new(text.join(" ")).unwrap();
            // SAFETY: the string is live, and ends in NUL.
            unsafe { libc::puts(line.as_ptr()) };
        }
        ["prompt-unflushed", text] => {
            // SAFETY: these take and give plain numbers.
            unsafe {
                text.bytes().for_each(|byte| _ = libc::putchar(byte.into()));
                libc::getchar();
            }
        }
        ["abort"] => std::process::abort(),
        ["ignore-signals"] => os::POLITE_SIGNALS.iter().for_each(|&signal| {
            // SAFETY: installs no handler.
            unsafe { libc::signal(signal, libc::SIG_IGN) };
        }),
        #[cfg(unix)]
        ["signal", name, target] => os::signal(name, target),
        _ => return false,
    }
    true
}

fn spawn(options: &[&str], script: &str) -> u32 {
    let mut command = carried::command(script);
    command.stdin(Stdio::null());
    if options.contains(&"apart") {
        os::set_apart(&mut command);
    }
    if options.contains(&"mute") {
        command.stdout(Stdio::null()).stderr(Stdio::null());
    }
    command.spawn().unwrap().id()
}

#[cfg(unix)]
mod os {
    use std::os::unix::process::{parent_id, CommandExt};

    pub const POLITE_SIGNALS: &[i32] = &[libc::SIGINT, libc::SIGTERM, libc::SIGHUP];

    pub fn set_apart(command: &mut std::process::Command) {
        command.process_group(0);
    }

    pub fn signal(name: &str, target: &str) {
        let signal = match name {
            "KILL" => libc::SIGKILL,
            "TERM" => libc::SIGTERM,
            "STOP" => libc::SIGSTOP,
            "CONT" => libc::SIGCONT,
            _ => crate::fail(&format!("no such signal: {name}")),
        };
        let pid = match target {
            "self" => std::process::id(),
            "parent" => parent_id(),
            _ => crate::fail(&format!("{target} is not self or parent")),
        };
        // SAFETY: sends a signal, and touches no memory.
        unsafe { libc::kill(pid as libc::pid_t, signal) };
    }
}

#[cfg(windows)]
mod os {
    use std::os::windows::process::CommandExt;

    pub const POLITE_SIGNALS: &[i32] = &[libc::SIGINT, libc::SIGTERM];

    pub fn set_apart(command: &mut std::process::Command) {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        command.creation_flags(CREATE_NEW_PROCESS_GROUP);
    }
}

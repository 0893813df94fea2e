//! Running a command to its end, with bounded time and memory.

use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::child::{Child, Output, STDERR_TAIL};
use super::{sys, Launch};

/// The end of stdout that is kept.
const STDOUT_TAIL: usize = 1024 * 1024;
const CHECK_EVERY: Duration = Duration::from_millis(20);
/// The wait between closing both streams and exiting is short.
const EXIT_CHECK_EVERY: Duration = Duration::from_millis(1);

pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Cancelled,
}

pub struct Finished {
    pub ending: Ending,
    pub stdout: String,
    pub stderr: String,
}

/// Runs `command` with no input, then kills whatever it left behind.
pub fn run_to_end(
    command: &[String],
    limit: Duration,
    cancel: &AtomicBool,
) -> anyhow::Result<Finished> {
    let (mut child, _) = Child::spawn(&Launch::of(command), Output::AtTheEnd)?;
    let began = Instant::now();
    let ending = loop {
        let closed = child.stdout.closed && child.stderr.closed;
        let pipes = [child.stdout.readable(true), child.stderr.readable(true)];
        sys::wait(
            pipes,
            if closed {
                EXIT_CHECK_EVERY
            } else {
                CHECK_EVERY
            },
        )?;
        // Asked before the reads, so that they get all that it wrote.
        let status = child.group.exit_status()?;
        child.stdout.read_tail(STDOUT_TAIL)?;
        child.stderr.read_tail(STDERR_TAIL)?;
        match status {
            _ if cancel.load(Ordering::Relaxed) => break Ending::Cancelled,
            Some(status) => break Ending::Exited(status),
            None if began.elapsed() > limit => break Ending::TimedOut,
            None => {}
        }
    };
    Ok(Finished {
        ending,
        stdout: child.stdout.take_text(),
        stderr: child.stderr.take_text(),
    })
}

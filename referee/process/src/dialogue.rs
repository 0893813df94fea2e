//! A child that is talked to line by line, such as an external referee.

use std::io;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::child::{Child, Output, STDERR_TAIL};
use super::sys::{self, Sink};
use super::{pinning, stopping, Launch};

const LONGEST_LINE: usize = 1024 * 1024;
/// How often the child is checked for its exit, and the run for cancellation.
const CHECK_EVERY: Duration = Duration::from_millis(20);
/// The wait between closing stdout and exiting is short.
const EXIT_CHECK_EVERY: Duration = Duration::from_millis(1);
/// This many reads empty any pipe. More can only come from children that were left behind.
const READS_AFTER_EXIT: u32 = 256;

/// What came of waiting for a line.
#[derive(Debug, PartialEq)]
pub enum Heard {
    /// Without its line break. The last line need not have one.
    Line(String),
    /// The child has exited, and all its lines have been heard.
    Exited(ExitStatus),
    /// The deadline has passed.
    TimedOut,
    /// The flag was set.
    Cancelled,
    /// Over 1 MB came with no line break.
    Flooded,
}

/// A running child. Dropping it kills the child and all that the child started.
pub struct Dialogue {
    child: Child,
    stdin: Option<Sink>,
    unsent: Vec<u8>,
    closing_input: bool,
    exit: Option<ExitStatus>,
    reads_left: u32,
}

impl Dialogue {
    /// Starts a program and its arguments. It need not flush, nor need the bots that it starts.
    pub fn spawn(launch: &Launch) -> anyhow::Result<Dialogue> {
        pinning::prepare_for(None);
        let (child, stdin) = Child::spawn(launch, Output::WithItsBots)?;
        Ok(Dialogue {
            child,
            stdin: Some(stdin),
            unsent: Vec::new(),
            closing_input: false,
            exit: None,
            reads_left: READS_AFTER_EXIT,
        })
    }

    /// Queues text for its stdin, which `next_line` sends. A child that has died is no error.
    pub fn send(&mut self, text: &str) {
        self.unsent.extend_from_slice(text.as_bytes());
    }

    /// The bytes that are still queued.
    pub fn unsent(&self) -> usize {
        self.unsent.len()
    }

    /// Has `next_line` close its stdin, once it has read all that was sent.
    pub fn close_input(&mut self) {
        self.closing_input = true;
    }

    /// Waits for its next line. Meanwhile its input is sent and its stderr is read.
    pub fn next_line(&mut self, deadline: Instant, cancel: &AtomicBool) -> io::Result<Heard> {
        loop {
            if cancel.load(Ordering::Relaxed) {
                return Ok(Heard::Cancelled);
            }
            // Asked first, so that a flood of lines cannot put the deadline off.
            if Instant::now() > deadline && self.exit.is_none() {
                return Ok(Heard::TimedOut);
            }
            self.feed()?;
            if let Some(line) = self.child.stdout.take_line() {
                return Ok(Heard::Line(String::from_utf8_lossy(&line).into_owned()));
            }
            if self.child.stdout.bytes.len() > LONGEST_LINE {
                return Ok(Heard::Flooded);
            }
            let Some(status) = self.exit else {
                self.wait(deadline)?;
                continue;
            };
            if !self.read_what_is_left()? {
                return Ok(self.last_words(status, cancel));
            }
        }
    }

    /// The last 64 KB of what it has written to stderr since the last call.
    pub fn take_stderr(&mut self) -> String {
        self.child.stderr.take_tail(STDERR_TAIL)
    }

    fn feed(&mut self) -> io::Result<()> {
        let Some(stdin) = &mut self.stdin else {
            return Ok(());
        };
        let left = stdin.write(&self.unsent)?.len();
        self.unsent.drain(..self.unsent.len() - left);
        if self.closing_input && left == 0 && stdin.unread() == 0 {
            self.stdin = None;
        }
        Ok(())
    }

    fn wait(&mut self, deadline: Instant) -> io::Result<()> {
        let Child { stdout, stderr, .. } = &mut self.child;
        let stdin = self.stdin.as_ref().filter(|_| !self.unsent.is_empty());
        let pipes = [
            stdin.map(Sink::writable),
            stdout.readable(true),
            stderr.readable(true),
        ];
        let longest = match stdout.closed {
            true => EXIT_CHECK_EVERY,
            false => CHECK_EVERY,
        };
        let left = deadline.saturating_duration_since(Instant::now());
        let [_, has_output, has_errors] = sys::wait(pipes, left.min(longest))?;
        if has_errors {
            stderr.read_tail(STDERR_TAIL)?;
        }
        match has_output {
            true => drop(stdout.read()?),
            false => self.exit = self.child.group.exit_status()?,
        }
        Ok(())
    }

    /// Says whether there was more.
    fn read_what_is_left(&mut self) -> io::Result<bool> {
        let before = self.child.stdout.total;
        if self.reads_left > 0 {
            self.reads_left -= 1;
            self.child.stdout.read()?;
        }
        Ok(self.child.stdout.total > before)
    }

    fn last_words(&mut self, status: ExitStatus, cancel: &AtomicBool) -> Heard {
        if !self.child.stdout.bytes.is_empty() {
            Heard::Line(self.child.stdout.take_text())
        } else if !status.success() && stopping::is_part_of_a_stop(status, cancel) {
            Heard::Cancelled
        } else {
            Heard::Exited(status)
        }
    }
}

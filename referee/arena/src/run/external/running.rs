//! An external referee's process, held to a time limit and to a limit on its output.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use plyground_journal::Record;
use plyground_process::{describe_exit, Dialogue, Heard, Launch};
use plyground_text::{bad_input, error_line, tail};

/// More output than this, with no turn played in between, is a flood.
const FLOOD_BYTES: usize = 16 << 20;
/// What a line costs beyond its text, so that a flood of short lines ends as soon.
const LINE_COST: usize = 64;
/// The most text that is kept of the lines that are no part of the protocol.
const KEPT_DATA: usize = 16 << 10;
pub(super) const KEPT_STDERR: usize = 4 << 10;
/// The end of stderr that is searched for errors.
const READ_STDERR: usize = 64 << 10;
/// How often the stderr of a silent referee is looked at.
const LOOK_EVERY: Duration = Duration::from_millis(250);
/// A frame of the thread in which CodinGame's SDK runs the rules. Its runner waits for minutes
/// on one that has died.
const RULES_THREAD: &str = "gameengine.runner.RefereeAgent$";
/// What Java 17 throws at a library that reaches into `java.lang`, as the SDK's does.
const CLOSED_MODULE: &str = "InaccessibleObjectException";

/// Why a referee has no more to say.
pub(super) enum Stop {
    Cancelled,
    /// It exited with status 0.
    Finished,
    /// What it did, to follow "the external referee".
    Failed(String),
    /// This program failed, and the run ends.
    Broken(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for Stop {
    fn from(error: E) -> Stop {
        Stop::Broken(error.into())
    }
}

pub(super) struct Running<'a> {
    pub dialogue: Dialogue,
    cancel: &'a AtomicBool,
    limit: Duration,
    deadline: Instant,
    heard_bytes: usize,
    data: Vec<String>,
    data_bytes: usize,
    stderr: String,
}

impl<'a> Running<'a> {
    pub fn start(
        launch: &Launch,
        limit: Duration,
        cancel: &'a AtomicBool,
    ) -> anyhow::Result<Running<'a>> {
        Ok(Running {
            dialogue: Dialogue::spawn(launch)?,
            cancel,
            limit,
            deadline: Instant::now() + limit,
            heard_bytes: 0,
            data: Vec::new(),
            data_bytes: 0,
            stderr: String::new(),
        })
    }

    pub fn next_line(&mut self) -> Result<String, Stop> {
        let why = match self.hear()? {
            Heard::Line(line) if self.heard_bytes < FLOOD_BYTES => {
                self.heard_bytes += line.len() + LINE_COST;
                return Ok(line);
            }
            Heard::Line(_) | Heard::Flooded => "flooded stdout".into(),
            Heard::Cancelled => return Err(Stop::Cancelled),
            Heard::Exited(status) if status.success() => return Err(Stop::Finished),
            Heard::Exited(status) => describe_exit(status),
            Heard::TimedOut => format!("did not finish in {} s", self.limit.as_secs_f64()),
        };
        Err(Stop::Failed(why))
    }

    fn hear(&mut self) -> Result<Heard, Stop> {
        loop {
            let until = self.deadline.min(Instant::now() + LOOK_EVERY);
            let heard = self.dialogue.next_line(until, self.cancel)?;
            if heard != Heard::TimedOut || until == self.deadline {
                return Ok(heard);
            }
            self.check_threads()?;
        }
    }

    fn check_threads(&mut self) -> Result<(), Stop> {
        let before = self.stderr.clone();
        let stderr = self.stderr();
        // A trace that is still being written lacks its cause.
        let uncaught = stderr
            .split_once("Exception in thread")
            .filter(|_| stderr == before);
        let trace = uncaught.map_or("", |(_, trace)| trace);
        match trace.lines().rfind(|line| line.contains(CLOSED_MODULE)) {
            Some(line) => Err(Stop::Broken(bad_input!(
                "the external referee cannot run on this Java: {}\n\
                 Put --add-opens java.base/java.lang=ALL-UNNAMED after `java` in its command",
                plyground_text::printable(tail(line.trim(), KEPT_STDERR))
            ))),
            None if trace.contains(RULES_THREAD) => Err(Stop::Failed("crashed, and hung".into())),
            None => Ok(()),
        }
    }

    /// The end of all that it has written to stderr.
    pub fn stderr(&mut self) -> &str {
        let all = std::mem::take(&mut self.stderr) + &self.dialogue.take_stderr();
        self.stderr = tail(&all, READ_STDERR).into();
        &self.stderr
    }

    /// The output so far was no flood.
    pub fn note_progress(&mut self) {
        self.heard_bytes = 0;
    }

    /// Keeps a line as data about the game, while there is room.
    pub fn keep(&mut self, line: &str) {
        let cost = line.len() + LINE_COST;
        if !line.trim().is_empty() && self.data_bytes + cost <= KEPT_DATA {
            self.data_bytes += cost;
            self.data.push(line.into());
        }
    }

    /// Drops the lines kept so far.
    pub fn forget_data(&mut self) {
        (self.data, self.data_bytes) = (Vec::new(), 0);
    }

    /// Closes its input, and reads on until it exits or `patience` has passed.
    pub fn wait_for_exit(&mut self, patience: Duration) {
        self.dialogue.close_input();
        self.deadline = Instant::now() + patience;
        while let Ok(line) = self.next_line() {
            self.keep(&line);
        }
    }

    /// Ends the process, and stores its data and the end of its stderr, which is given back
    /// at greater length. A `failure` voids the game.
    pub fn finish(mut self, record: &mut Record, failure: Option<String>) -> String {
        let stderr = self.stderr().to_string();
        record.void = failure.map(|why| {
            let on_stderr = error_line(&stderr).map(|it| format!("; its stderr has: {it}"));
            let on_stdout =
                || error_line(&self.data.join("\n")).map(|it| format!("; it printed: {it}"));
            let quote = on_stderr.or_else(on_stdout).unwrap_or_default();
            format!("the external referee {why}{quote}")
        });
        record.stderr = tail(&stderr, KEPT_STDERR).into();
        record.data = self.data;
        stderr
    }
}

//! A small process that kills the bots when the referee ends, even by SIGKILL.
//!
//! The referee tells it of each process group through a pipe, and the pipe's
//! end is its cue. It also finds processes that left their group, by
//! a mark in the environment that they inherited.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, Write};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags};

use super::group::{kill_group, kill_marked};

/// The hidden command that runs the janitor.
const COMMAND: &str = "janitor";

/// How the name of a mark begins.
const MARK: &str = "PLYGROUND_RUN_";

/// The last line of a referee that ends in good order.
const GOODBYE: &str = "goodbye";

/// The janitor reads this seldom, so that it takes no time from short games.
const NAP: Duration = Duration::from_millis(20);

static PROGRAM: OnceLock<PathBuf> = OnceLock::new();
static JANITOR: Mutex<Option<Child>> = Mutex::new(None);

/// A name of this run's own, so that a referee under another leaves both marks.
static MARK_NAME: LazyLock<String> = LazyLock::new(|| {
    format!(
        "{MARK}{:016X}",
        RandomState::new().hash_one(std::process::id())
    )
});

/// An environment variable that tells one child, and its descendants, from all other processes.
pub(super) struct Mark(u64);

impl Mark {
    pub fn next() -> Mark {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Mark(MADE.fetch_add(1, Ordering::Relaxed))
    }

    pub fn name(&self) -> &'static str {
        &MARK_NAME
    }

    /// It ends in a full stop, so that no value is the start of another.
    pub fn value(&self) -> String {
        format!("{}.", self.0)
    }
}

fn janitor() -> MutexGuard<'static, Option<Child>> {
    JANITOR.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Says that this program calls `run_if_asked`. Without this there is no janitor.
pub fn enable() {
    if let Ok(program) = std::env::current_exe() {
        let _ = PROGRAM.set(program);
    }
}

/// Starts the janitor, unless it is running.
pub(super) fn start() -> io::Result<()> {
    let mut janitor = janitor();
    if let (None, Some(program)) = (&*janitor, PROGRAM.get()) {
        let mut command = Command::new(program);
        command.args([COMMAND, &MARK_NAME]).process_group(0);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        *janitor = Some(command.spawn()?);
    }
    Ok(())
}

fn tell(line: &str) {
    if let Some(pipe) = janitor().as_mut().and_then(|child| child.stdin.as_mut()) {
        // If someone has killed the janitor, the referee still ends its own bots.
        let _ = pipe.write_all(format!("{line}\n").as_bytes());
    }
}

pub(super) fn watch(group: u32) {
    tell(&format!("+{group}"));
}

pub(super) fn forget(group: u32) {
    tell(&format!("-{group}"));
}

/// Has the janitor clean up now, and waits for it.
pub fn dismiss() {
    tell(GOODBYE);
    if let Some(mut child) = janitor().take() {
        let _ = child.wait();
    }
}

/// Is the janitor, if the command line `words` asks for that, and says whether it did.
pub fn run_if_asked(words: &[String]) -> bool {
    match words {
        [_, command, mark] if command == COMMAND && mark.starts_with(MARK) => run(mark),
        _ => return false,
    }
    true
}

fn run(mark_name: &str) {
    let mut groups = HashSet::<u32>::new();
    let mut in_good_order = false;
    let mut input = io::BufReader::new(io::stdin());
    let mut line = String::new();
    while input.read_line(&mut line).is_ok_and(|count| count > 0) {
        match line.trim_end().parse::<i32>() {
            Ok(group) if group > 1 => drop(groups.insert(group.unsigned_abs())),
            Ok(group) => drop(groups.remove(&group.unsigned_abs())),
            Err(_) => in_good_order = true,
        }
        line.clear();
        if input.buffer().is_empty() && !in_good_order {
            nap();
        }
    }
    groups.into_iter().for_each(kill_group);
    if !in_good_order {
        // A bot that was just starting shows its environment a moment later.
        std::thread::sleep(NAP);
    }
    kill_marked(&format!("{mark_name}="));
}

/// Sleeps. On Linux it wakes when the pipe closes.
fn nap() {
    let stdin = io::stdin();
    let hang_up = PollFd::new(&stdin, PollFlags::empty());
    let _ = super::wait([Some(hang_up)], NAP);
}

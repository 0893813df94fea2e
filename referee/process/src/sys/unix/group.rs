//! A child in a process group of its own, which ends with all that it started.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};

use rustix::process::{kill_process, kill_process_group, Pid, Signal};

use super::super::{Request, Started};
use super::pipe::{Reader, Sink};
use super::{janitor, system};

/// A marked process may fork while the list of processes is read, so it is read again.
const MOST_SWEEPS: usize = 4;

pub struct Group {
    child: Child,
    mark: janitor::Mark,
}

pub fn spawn(request: &Request) -> io::Result<Started> {
    // Without pipe2, another thread's child could inherit these pipes.
    #[cfg(target_os = "macos")]
    let _alone = {
        static SPAWNING: std::sync::Mutex<()> = std::sync::Mutex::new(());
        SPAWNING.lock()
    };
    janitor::start().map_err(|error| io::Error::other(format!("no janitor: {error}")))?;
    let mark = janitor::Mark::next();
    let mut command = Command::new(request.program);
    command
        .args(request.arguments)
        .envs(request.env.iter().copied())
        .env(mark.name(), mark.value())
        .process_group(0);
    if let Some(folder) = request.folder {
        command.current_dir(folder);
    }
    let (stdout, childs_stdout) = match request.unbuffered {
        true => system::unbuffered_stdout(&mut command, request.starts_bots)?,
        false => Reader::pipe()?,
    };
    let (stderr, childs_stderr) = Reader::pipe()?;
    let (stdin, childs_stdin) = Sink::open()?;
    command.stdin(childs_stdin);
    let child = (command.stdout(childs_stdout).stderr(childs_stderr)).spawn()?;
    janitor::watch(child.id());
    Ok(Started {
        group: Group { child, mark },
        stdin,
        stdout,
        stderr,
    })
}

impl Group {
    /// How the child ended, if it has.
    pub fn exit_status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.child.try_wait()
    }

    /// The larger of the family's memory now and any one member's peak, in KiB.
    pub fn memory_kb(&self) -> u64 {
        system::memory_kb(self.child.id())
    }

    /// Kills the group. The search for processes that left it is slow, so it is made only if
    /// the child's output `is_held` after that. The janitor finds any others at the run's end.
    pub fn end(&mut self, is_held: impl FnOnce() -> bool) {
        kill_group(self.child.id());
        // It may have moved to another group.
        let _ = self.child.kill();
        janitor::forget(self.child.id());
        let _ = self.child.wait();
        if is_held() {
            kill_marked(&format!("{}={}", self.mark.name(), self.mark.value()));
        }
    }
}

fn pid(id: u32) -> Option<Pid> {
    Pid::from_raw(id.try_into().ok()?)
}

pub(super) fn kill_group(leader: u32) {
    pid(leader).map(|leader| kill_process_group(leader, Signal::KILL));
}

/// Kills every process with an environment entry that starts with `mark`.
pub(super) fn kill_marked(mark: &str) {
    let bears_mark = |&id: &u32| {
        let environment = system::environment(id);
        let mut entries = environment.split(|&byte| byte == 0);
        entries.any(|entry| entry.starts_with(mark.as_bytes()))
    };
    for _ in 0..MOST_SWEEPS {
        let bearers = system::all_processes().into_iter().filter(bears_mark);
        let killed = bearers.filter_map(|id| kill_process(pid(id)?, Signal::KILL).ok());
        if killed.count() == 0 {
            break;
        }
    }
}

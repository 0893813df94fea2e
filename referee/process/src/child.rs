//! A child with its output, which ends together with all that it started.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::source::Source;
use super::sys::{self, Group, Request, Sink};
use super::Launch;
use plyground_text::bad_input;

/// The end of stderr that is kept. A stack trace can put 40 KB of frames after its error.
pub(super) const STDERR_TAIL: usize = 64 * 1024;

pub(super) struct Child {
    pub group: Group,
    pub stdout: Source,
    pub stderr: Source,
}

/// Whether a child's output is needed before the child ends.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Output {
    AtTheEnd,
    /// As it is printed, whether the child flushes or not.
    AtOnce,
    /// The same for a referee, and for the bots that it starts.
    WithItsBots,
}

impl Child {
    /// The sink is its stdin.
    pub fn spawn(launch: &Launch, output: Output) -> anyhow::Result<(Child, Sink)> {
        let (name, arguments) = launch.command.split_first().context("an empty command")?;
        let unbuffered = output != Output::AtTheEnd;
        let python = unbuffered.then_some(("PYTHONUNBUFFERED", "1"));
        let added = launch.env.iter();
        let added = added.map(|(name, value)| (name.as_str(), value.as_str()));
        let request = Request {
            program: &locate(name, launch),
            arguments,
            folder: launch.folder.as_deref(),
            env: python.into_iter().chain(added).collect(),
            unbuffered,
            starts_bots: output == Output::WithItsBots,
        };
        let started = sys::spawn(&request).map_err(|error| spawn_error(name, error))?;
        let child = Child {
            group: started.group,
            stdout: Source::new(started.stdout),
            stderr: Source::new(started.stderr),
        };
        Ok((child, started.stdin))
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let (stdout, stderr) = (&mut self.stdout, &mut self.stderr);
        self.group.end(|| stdout.is_held() || stderr.is_held());
    }
}

/// The program's path, in a form that names the same file from the child's folder.
fn locate(program: &str, launch: &Launch) -> PathBuf {
    let path = Path::new(program);
    let moved = launch.folder.is_some() && path.components().count() > 1;
    let absolute = moved.then(|| std::path::absolute(path).ok()).flatten();
    absolute.unwrap_or_else(|| path.into())
}

fn spawn_error(program: &str, error: io::Error) -> anyhow::Error {
    use ErrorKind::{InvalidInput, NotFound, PermissionDenied};
    if matches!(error.kind(), NotFound | PermissionDenied | InvalidInput)
        || error.raw_os_error() == Some(sys::NOT_A_PROGRAM)
    {
        return bad_input!("cannot start {program}: {error}");
    }
    anyhow::Error::new(error).context(format!("cannot start {program}"))
}

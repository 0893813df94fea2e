//! The process that stands between an external referee and a bot that it starts.
//!
//! It passes every byte on unchanged, and notes what passes and how the bot ends. So we see a
//! crash or a repeated game under any referee, whatever that one prints.

mod notes;

use std::io::{self, ErrorKind, Read, Write};
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::{mpsc, Arc};
use std::time::Duration;

pub(crate) use notes::Notes;
pub use notes::{Death, Observed, Timing};

use notes::Event;
use plyground_process::{describe_exit, tether, was_stopped};

/// How long the end of stderr is waited for. A child that the bot left behind may hold it open.
const STDERR_WAIT: Duration = Duration::from_secs(1);

/// Runs a bot on this program's own streams, and gives its exit status.
pub(crate) fn run(mut command: Command, notes: Notes) -> ExitCode {
    command.stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let notes = Arc::new(notes);
    let started = tether(&mut command).spawn();
    started
        .and_then(|bot| follow(bot, &notes))
        .unwrap_or_else(|error| {
            let why = format!("cannot start {}: {error}", command.get_program().display());
            notes.add(Event::Unstarted, why.as_bytes());
            plyground_text::output::note(&format!("error: {why}"));
            ExitCode::FAILURE
        })
}

fn follow(mut bot: Child, notes: &Arc<Notes>) -> io::Result<ExitCode> {
    let streams = (bot.stdin.take(), bot.stdout.take(), bot.stderr.take());
    let (Some(mut stdin), Some(mut stdout), Some(stderr)) = streams else {
        return Err(ErrorKind::BrokenPipe.into());
    };
    notes.add(Event::Started, &[]);
    let shared = Arc::clone(notes);
    std::thread::Builder::new().spawn(move || {
        // Noted before the bot can find its input closed.
        if pass(io::stdin(), &mut stdin, Event::Input, &shared).is_ok() {
            shared.add(Event::Dismissed, &[]);
        }
    })?;
    let (shared, (done, stderr_ended)) = (Arc::clone(notes), mpsc::channel());
    std::thread::Builder::new()
        .spawn(move || done.send(pass(stderr, io::stderr(), Event::Stderr, &shared)))?;
    if pass(&mut stdout, io::stdout(), Event::Output, notes).is_err() {
        notes.add(Event::Dismissed, &[]);
    }
    drop(stdout);
    let status = bot.wait()?;
    let end = match status.success() {
        true => Event::Finished,
        false if was_stopped(status) => Event::Stopped,
        false => Event::Failed,
    };
    notes.add(end, describe_exit(status).as_bytes());
    let _ = stderr_ended.recv_timeout(STDERR_WAIT);
    let code = status.code().and_then(|code| code.try_into().ok());
    Ok(ExitCode::from(code.unwrap_or(1)))
}

/// Copies a stream to its end. It fails if the other side no longer reads.
fn pass(mut from: impl Read, mut to: impl Write, event: Event, notes: &Notes) -> io::Result<()> {
    let mut buffer = [0; 16 << 10];
    loop {
        let bytes = match from.read(&mut buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return Ok(()),
            Ok(count) => &buffer[..count],
        };
        // Noted first, since a referee may kill the relay as soon as it has its answer.
        notes.add(event, bytes);
        to.write_all(bytes)?;
        to.flush()?;
    }
}

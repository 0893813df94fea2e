//! Getting the output of a program that never flushes.
//!
//! C's library holds output back unless it goes to a terminal. The library behind the `stdbuf`
//! command turns that off, but only a program that is linked to glibc loads it.
//! Any other gets a terminal, whose every line is slower. A bot that prints without glibc, or
//! that the referee has built, needs neither, and starts sooner.

use std::ffi::OsString;
use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use rustix::fs::{Mode, OFlags};
use rustix::pty::{openpt, ptsname, unlockpt, OpenptFlags};
use rustix::termios::{tcgetattr, tcsetattr, OptionalActions};

use super::programs::{printing, Printing};
use crate::sys::Reader;

/// Where Debian, Ubuntu, Fedora, SUSE and Arch keep it.
static LIBSTDBUF: LazyLock<Option<String>> = LazyLock::new(|| {
    let multiarch = format!("lib/{}-linux-gnu", std::env::consts::ARCH);
    let folders = ["libexec", &multiarch, "lib64", "lib"];
    let paths = folders.map(|folder| format!("/usr/{folder}/coreutils/libstdbuf.so"));
    paths.into_iter().find(|path| Path::new(path).exists())
});

/// Sets `command` up, and returns the two ends of its stdout.
pub fn unbuffered_stdout(
    command: &mut Command,
    starts_bots: bool,
) -> io::Result<(Reader, OwnedFd)> {
    let printing = printing_of(command);
    if printing == Printing::AtOnce && !starts_bots {
        return Reader::pipe();
    }
    let Some(library) = LIBSTDBUF.as_ref().filter(|_| printing != Printing::Unknown) else {
        // Node, for one, would colour its numbers.
        command.envs([("TERM", "dumb"), ("NO_COLOR", "1")]);
        // A container may have no terminals, and a bot that flushes needs none.
        return terminal().or_else(|_| Reader::pipe());
    };
    // With no buffer, `puts` would wake the referee twice. With stdin by lines too, glibc also
    // sends a line that has no LF, once the bot waits for input.
    command.envs([("_STDBUF_O", "L"), ("_STDBUF_I", "L")]);
    add_to_list(command, "LD_PRELOAD", library);
    // AddressSanitizer refuses to start after any other library, unless it is told not to.
    add_to_list(command, "ASAN_OPTIONS", "verify_asan_link_order=0");
    Reader::pipe()
}

fn printing_of(command: &Command) -> Printing {
    match Path::new(command.get_program()) {
        name if name.components().count() == 1 => {
            which::which(name).map_or(Printing::Unknown, |path| printing(&path))
        }
        path => printing(path),
    }
}

/// Adds to a variable that is a list with colons, and keeps what the user has put there.
fn add_to_list(command: &mut Command, name: &str, entry: &str) {
    let set = command.get_envs().find(|(other, _)| *other == name);
    let set = set.and_then(|(_, value)| value.map(OsString::from));
    let mut list = set.or_else(|| std::env::var_os(name)).unwrap_or_default();
    list.extend([if list.is_empty() { "" } else { ":" }, entry].map(OsString::from));
    command.env(name, list);
}

/// A terminal that passes bytes on unchanged.
fn terminal() -> io::Result<(Reader, OwnedFd)> {
    let ours = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC)?;
    unlockpt(&ours)?;
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let theirs = rustix::fs::open(ptsname(&ours, [])?, flags, Mode::empty())?;
    let mut settings = tcgetattr(&theirs)?;
    settings.make_raw();
    tcsetattr(&theirs, OptionalActions::Now, &settings)?;
    Ok((Reader::new(ours)?, theirs))
}

//! The referee's own stdout and stderr.

use std::io::{ErrorKind, Write};

use anstream::{AutoStream, ColorChoice};

use crate::printable_lines;

/// Writes to stdout. A reader that has gone, as `head` does, is no failure.
pub fn print(text: &str) -> anyhow::Result<()> {
    let mut stdout = std::io::stdout().lock();
    match stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
    {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(anyhow::Error::new(error).context("cannot write to stdout"))
        }
        _ => Ok(()),
    }
}

/// Whether stdout is a terminal whose user wants colour.
pub fn has_colour() -> bool {
    AutoStream::choice(&std::io::stdout()) != ColorChoice::Never
}

/// Writes a message to stderr, with any escapes in it spelled out.
pub fn note(message: &str) {
    let _ = writeln!(std::io::stderr(), "{}", printable_lines(message, ""));
}

pub fn warn(message: &str) {
    note(&format!("warning: {message}"));
}

//! The `bundle-bot` command.

use crate::{bundle, Bundle, Options, Sources, UnknownBot, SIZE_LIMIT};
use anyhow::{bail, Context, Result};
use clap::Parser;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  bundle-bot othello -o othello.rs        the file to paste into CodinGame
  bundle-bot tictactoe --readable         the same code with its names and comments
  bundle-bot othello --with-tools -o o.rs && rustc --edition 2021 -O o.rs && ./o bench
  bundle-bot othello --source bots/engine/src -o othello.rs";

/// Prints a bot as one Rust file that needs no crates and fits CodinGame's size limit.
#[derive(Parser)]
#[command(name = "bundle-bot", version, after_help = EXAMPLES)]
struct Arguments {
    /// The bot: `othello` for othello-bot, and so on
    name: String,
    /// Write the bundle to FILE
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Keep names, layout and comments; exceeding the size limit is then only a warning
    #[arg(long)]
    readable: bool,
    /// Keep the local commands, such as `bench`, with no size limit
    #[arg(long)]
    with_tools: bool,
    /// Read the engine from DIR (its src folder, or a checkout), not from the built-in copy
    #[arg(long, value_name = "DIR")]
    source: Option<PathBuf>,
}

/// Runs `bundle-bot` with this process's arguments.
pub fn main() -> ExitCode {
    const FAILURE: u8 = 1;
    const BAD_INPUT: u8 = 2;
    let fail = |error: anyhow::Error, status: u8| {
        eprintln!("bundle-bot: {error:#}");
        ExitCode::from(status)
    };
    let arguments = Arguments::parse();
    match make(&arguments) {
        Err(error) if arguments.source.is_some() || error.is::<UnknownBot>() => {
            fail(error, BAD_INPUT)
        }
        made => match made.and_then(|bundle| deliver(&arguments, &bundle)) {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => fail(error, FAILURE),
        },
    }
}

fn make(arguments: &Arguments) -> Result<Bundle> {
    let sources = match &arguments.source {
        Some(folder) => Sources::in_folder(folder)?,
        None => Sources::built_in(),
    };
    let options = Options {
        readable: arguments.readable,
        with_tools: arguments.with_tools,
    };
    bundle(&sources, arguments.name.trim_end_matches("-bot"), options)
}

fn deliver(arguments: &Arguments, bundle: &Bundle) -> Result<()> {
    let size = format!(
        "{}: {} characters ({} code, {} data)",
        arguments.name,
        bundle.size(),
        bundle.code_size,
        bundle.data_size
    );
    let excess = bundle.size().saturating_sub(SIZE_LIMIT);
    let verdict = if arguments.with_tools {
        "with the local commands, so no limit applies".to_owned()
    } else if excess == 0 {
        let spare = SIZE_LIMIT - bundle.size();
        format!("{spare} under the limit of {SIZE_LIMIT}")
    } else if arguments.readable {
        format!("{excess} over the limit of {SIZE_LIMIT}: to submit it, leave out --readable")
    } else {
        bail!("{size}, {excess} over the limit of {SIZE_LIMIT}; nothing was written");
    };
    write(arguments.output.as_deref(), &bundle.text)?;
    eprintln!("{size}, {verdict}");
    Ok(())
}

fn write(output: Option<&Path>, text: &str) -> Result<()> {
    if let Some(path) = output {
        return std::fs::write(path, text)
            .with_context(|| format!("cannot write {}", path.display()));
    }
    let mut stdout = std::io::stdout().lock();
    let written = stdout.write_all(text.as_bytes());
    match written.and_then(|()| stdout.flush()) {
        // A reader such as `head` has seen all that it wants.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot print the bundle"),
    }
}

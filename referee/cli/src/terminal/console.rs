//! The keyboard and the screen.

use std::fmt;
use std::io::{self, BufRead, ErrorKind, IsTerminal, Read, Write};

use plyground_engine::notation::normalise;
use plyground_text::bad_input;
use plyground_text::styled;

const LONGEST_LINE: u64 = 64 * 1024;

/// The person typed `quit`, or has gone. It unwinds as an error, and is none.
#[derive(Debug)]
pub(super) struct Quit;

impl fmt::Display for Quit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the player left")
    }
}

impl std::error::Error for Quit {}

pub(super) struct Console {
    /// Whether a person is typing, and can be asked what the command line left open.
    pub interactive: bool,
    pub colour: bool,
}

impl Console {
    pub fn new() -> Console {
        Console {
            interactive: io::stdin().is_terminal(),
            colour: plyground_text::output::has_colour(),
        }
    }

    pub fn paint(&self, style: &str, text: &str) -> String {
        styled(self.colour, style, text)
    }

    pub fn say(&self, line: &str) -> anyhow::Result<()> {
        write(&format!("{line}\n"))
    }

    /// The next line as it was typed, without the space around it.
    pub fn read(&self, prompt: &str) -> anyhow::Result<String> {
        write(&format!("{} ", self.paint("1", prompt)))?;
        let mut bytes = Vec::new();
        let mut limited = io::stdin().lock().take(LONGEST_LINE + 1);
        let length = limited.read_until(b'\n', &mut bytes)? as u64;
        // A terminal's echo ends the prompt's line; nothing else does.
        if length == 0 || !self.interactive {
            self.say("")?;
        }
        if length > LONGEST_LINE && !bytes.ends_with(b"\n") {
            return Err(bad_input!("a line of input is longer than 64 KB"));
        }
        let line = String::from_utf8_lossy(&bytes);
        if length == 0 || ["q", "quit", "exit"].contains(&normalise(&line).trim()) {
            return Err(Quit.into());
        }
        Ok(line.trim().into())
    }

    /// Asks until `understand` takes the answer, which it gets in lower case.
    pub fn ask<T>(
        &self,
        prompt: &str,
        mut understand: impl FnMut(&str) -> Result<T, String>,
    ) -> anyhow::Result<T> {
        loop {
            match understand(normalise(&self.read(prompt)?).trim()) {
                Ok(answer) => return Ok(answer),
                Err(why) => self.complain(&why)?,
            }
        }
    }

    /// A question to which Enter means yes.
    pub fn confirm(&self, question: &str) -> anyhow::Result<bool> {
        self.ask(&format!("{question} [Y/n]"), |answer| match answer {
            "" | "y" | "yes" => Ok(true),
            "n" | "no" => Ok(false),
            _ => Err("type y or n".into()),
        })
    }

    pub fn complain(&self, why: &str) -> anyhow::Result<()> {
        self.say(&self.paint("31", &plyground_text::printable_lines(why, "  ")))
    }
}

fn write(text: &str) -> anyhow::Result<()> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and(stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Err(Quit.into()),
        written => Ok(written?),
    }
}

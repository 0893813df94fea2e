//! Reads lines, and blames bad ones by number.

use std::io::{BufRead, Read};

/// The longest line that is read, in bytes.
const LONGEST_LINE: u64 = 65536;

/// Why a bot gives up.
pub enum Failure {
    /// Bad input or usage: exit status 2.
    BadInput(String),
    /// A stream broke: exit status 1.
    Stream(std::io::Error),
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self::Stream(error)
    }
}

/// A result that can end the bot.
pub type Fallible<T> = Result<T, Failure>;

/// The bot's standard input, one trimmed line at a time. Blank lines are skipped.
pub struct Input<'a> {
    source: &'a mut dyn BufRead,
    number: usize,
    /// Whether line `number` turned out to be the end of the input.
    ended: bool,
    line: String,
    /// Whether `line` was peeked at and is still to be taken.
    held: bool,
}

impl<'a> Input<'a> {
    pub fn new(source: &'a mut dyn BufRead) -> Self {
        Self {
            source,
            number: 0,
            ended: false,
            line: String::new(),
            held: false,
        }
    }

    /// Waits for the next line without taking it. `None` is the end of the input.
    pub fn peek(&mut self) -> Fallible<Option<&str>> {
        while !self.held {
            let mut bytes = Vec::new();
            self.number += !self.ended as usize;
            let mut limited = self.source.take(LONGEST_LINE + 1);
            let length = limited.read_until(b'\n', &mut bytes)?;
            self.ended = length == 0;
            if self.ended {
                return Ok(None);
            }
            if length as u64 > LONGEST_LINE && !bytes.ends_with(b"\n") {
                return Err(self.blame("longer than 64 KB"));
            }
            // A name in another encoding does no harm.
            self.line = String::from_utf8_lossy(&bytes).into();
            self.held = !self.trimmed().is_empty();
        }
        Ok(Some(self.trimmed()))
    }

    /// Takes the next line through `parse`, which returns `None` unless it is the `expected` thing.
    pub fn read<T>(
        &mut self,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Fallible<T> {
        let found = match self.peek()? {
            None => "the end of the input".into(),
            Some(line) => match parse(line) {
                Some(value) => {
                    self.held = false;
                    return Ok(value);
                }
                None => format!("{:?}", line.chars().take(80).collect::<String>()),
            },
        };
        Err(self.blame(&format!("expected {expected}, found {found}")))
    }

    /// Takes a line that counts the legal moves, from 1 to `most`.
    pub fn read_move_count(&mut self, most: usize) -> Fallible<usize> {
        self.read("the number of legal moves", |line| {
            line.parse().ok().filter(|count| (1..=most).contains(count))
        })
    }

    /// An error about the line that was read last.
    pub fn blame(&self, problem: &str) -> Failure {
        Failure::BadInput(format!("line {}: {problem}", self.number))
    }

    fn trimmed(&self) -> &str {
        self.line.trim_start_matches('\u{feff}').trim()
    }

    /// Takes the next line with its number, and with the indent that a diagram needs.
    pub fn take_line(&mut self) -> Fallible<Option<(usize, String)>> {
        let found = self.peek()?.is_some();
        self.held = false;
        Ok(found.then(|| (self.number, self.line.clone())))
    }

    /// Waits for bytes beyond any line that was peeked at, and shows some without taking them.
    pub fn upcoming(&mut self) -> Fallible<&[u8]> {
        Ok(self.source.fill_buf()?)
    }
}

/// Reads `row col`.
pub fn coordinates(line: &str) -> Option<(i8, i8)> {
    let (row, column) = line.split_once(' ')?;
    Some((row.parse().ok()?, column.trim().parse().ok()?))
}

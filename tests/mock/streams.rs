//! Steps that read and write the standard streams. The end of stdin ends the program.
//!
//! | step | what it does |
//! | --- | --- |
//! | `read` | Reads a line into `$line`. |
//! | `drain` | Reads to the end of stdin, and goes on. |
//! | `say WORD...`, `log WORD...` | Writes a line to stdout; to stderr. |
//! | `print WORD...` | Writes to stdout, with no line break. |
//! | `bytes HEX...` | Writes raw bytes to stdout. |
//! | `flood stdout\|stderr TEXT [TIMES]` | Writes TEXT so many times, or without end. |
//! | `hear-aloud` | From now on, copies each line that is read to stderr. |
//! | `hear-into FILE` | From now on, adds each line that is read to FILE. |

use std::io::{stderr, stdin, stdout, Write};
use std::sync::OnceLock;

use crate::{files, number, Mock};

type Listener = Box<dyn Fn(&str) + Send + Sync>;

/// Gets each line that is read.
static LISTENER: OnceLock<Listener> = OnceLock::new();

pub fn step(mock: &mut Mock, words: &[&str]) -> bool {
    match words {
        ["drain"] => drop(std::io::copy(&mut stdin(), &mut std::io::sink())),
        ["read"] => mock.set("line", read_line()),
        ["say", text @ ..] => say(&text.join(" ")),
        ["log", text @ ..] => log(&text.join(" ")),
        ["print", text @ ..] => send(stdout(), text.join(" ").as_bytes()),
        ["bytes", codes @ ..] => {
            let byte = |code: &&str| u8::from_str_radix(code, 16).unwrap();
            send(stdout(), &Vec::from_iter(codes.iter().map(byte)));
        }
        ["flood", "stdout", text, times @ ..] => flood(stdout(), text, times),
        ["flood", "stderr", text, times @ ..] => flood(stderr(), text, times),
        ["hear-aloud"] => drop(LISTENER.set(Box::new(log))),
        ["hear-into", file] => {
            let file = file.to_string();
            drop(LISTENER.set(Box::new(move |line| files::append(&file, line))));
        }
        _ => return false,
    }
    true
}

/// The next line of stdin, without its line break.
pub fn read_line() -> String {
    let Some(Ok(line)) = stdin().lines().next() else {
        std::process::exit(0)
    };
    if let Some(listener) = LISTENER.get() {
        listener(&line);
    }
    line
}

pub fn say(line: &str) {
    send(stdout(), format!("{line}\n").as_bytes());
}

pub fn log(line: &str) {
    send(stderr(), format!("{line}\n").as_bytes());
}

fn send(mut stream: impl Write, bytes: &[u8]) {
    if stream.write_all(bytes).and(stream.flush()).is_err() {
        std::process::exit(1);
    }
}

fn flood(mut stream: impl Write, text: &str, times: &[&str]) {
    const AT_ONCE: usize = 4096;
    let mut left = times.first().map_or(usize::MAX, |times| number(times));
    while left > 0 {
        let now = left.min(AT_ONCE);
        send(&mut stream, text.repeat(now).as_bytes());
        left -= now;
    }
}

//! Steps that choose, repeat, wait and end.
//!
//! | step | what it does |
//! | --- | --- |
//! | `set NAME VALUE` | Sets a variable. |
//! | `if A = B (SCRIPT) [else (SCRIPT)]` | Compares two words. `has` in place of `=` looks for B in A. |
//! | `loop (SCRIPT)`, `repeat TIMES (SCRIPT)` | Runs a script without end; so many times. |
//! | `sleep MS`, `hang` | Waits; waits for longer than any test. |
//! | `hog MB` | Takes memory, and keeps it. |
//! | `run PROGRAM ARGUMENT...` | Runs a program on the mock's own streams, and waits for it. |
//! | `relay PROGRAM ARGUMENT...` | The same, but the mock reads each line of input and passes it on. |
//! | `exit STATUS` | Ends the program. |

use std::io::Write;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::streams::read_line;
use crate::{number, Mock};

/// A mock that a failing test leaves behind still ends by itself.
const HANG: Duration = Duration::from_secs(300);

pub fn step(mock: &mut Mock, words: &[&str]) -> bool {
    match words {
        ["also-in-trials"] => {}
        ["set", name, value] => mock.set(name, value),
        ["if", a, test @ ("=" | "has"), b, then, otherwise @ ..] => {
            let holds = if *test == "=" { a == b } else { a.contains(b) };
            match otherwise {
                [] | ["else", _] if holds => mock.run(then),
                ["else", script] => mock.run(script),
                _ => return otherwise.is_empty(),
            }
        }
        ["loop", script] => loop {
            mock.run(script);
        },
        ["repeat", times, script] => (0..number::<u64>(times)).for_each(|_| mock.run(script)),
        ["sleep", ms] => sleep(Duration::from_millis(number(ms))),
        ["hang"] => sleep(HANG),
        ["hog", mb] => {
            std::hint::black_box(vec![1_u8; number::<usize>(mb) << 20].leak());
        }
        ["run", program, arguments @ ..] => {
            Command::new(program).args(arguments).status().unwrap();
        }
        ["relay", program, arguments @ ..] => relay(program, arguments),
        ["exit", status] => std::process::exit(number(status)),
        _ => return false,
    }
    true
}

fn relay(program: &str, arguments: &[&str]) {
    let mut command = Command::new(program);
    let started = command.args(arguments).stdin(Stdio::piped()).spawn();
    let mut child = started.unwrap();
    let mut input = child.stdin.take().unwrap();
    while writeln!(input, "{}", read_line()).is_ok() {}
    child.wait().unwrap();
}

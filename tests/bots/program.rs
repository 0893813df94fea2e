//! Runs a program on some input.

use std::io::Write;
use std::process::{Command, Stdio};

pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn run_command(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A bot may refuse its input before it has read all of it.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    Run {
        status: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

pub fn run(program: &str, args: &str, input: impl AsRef<[u8]>) -> Run {
    run_command(Command::new(program).args(args.split_whitespace()), input)
}

#[track_caller]
pub fn answers(program: &str, args: &str, input: &str) -> Vec<String> {
    let run = run(program, args, input);
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    run.stdout.lines().map(String::from).collect()
}

#[track_caller]
pub fn assert_refused(program: &str, args: &str, input: impl AsRef<[u8]>, cause: &str) {
    let run = run(program, args, input);
    assert_eq!(run.status, Some(2), "{}", run.stderr);
    assert!(run.stderr.contains(cause), "{}", run.stderr);
}

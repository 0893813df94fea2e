//! The Othello and tic-tac-toe programs, run from outside.

mod othello;
mod tictactoe;

use std::io::Write;
use std::process::{Command, Stdio};

const OTHELLO: &str = env!("CARGO_BIN_EXE_othello-bot");
const TICTACTOE: &str = env!("CARGO_BIN_EXE_tictactoe-bot");

struct Run {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

fn run_command(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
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

fn run(program: &str, args: &str, input: impl AsRef<[u8]>) -> Run {
    run_command(Command::new(program).args(args.split_whitespace()), input)
}

#[track_caller]
fn answers(program: &str, args: &str, input: &str) -> Vec<String> {
    let run = run(program, args, input);
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    run.stdout.lines().map(String::from).collect()
}

#[track_caller]
fn assert_refused(program: &str, args: &str, input: impl AsRef<[u8]>, cause: &str) {
    let run = run(program, args, input);
    assert_eq!(run.status, Some(2), "{}", run.stderr);
    assert!(run.stderr.contains(cause), "{}", run.stderr);
}

#[test]
fn help_has_examples_and_version_has_a_number() {
    for program in [OTHELLO, TICTACTOE, env!("CARGO_BIN_EXE_train")] {
        assert!(answers(program, "--help", "").contains(&"Examples:".into()));
        assert!(answers(program, "--version", "")[0].ends_with(env!("CARGO_PKG_VERSION")));
    }
}

#[test]
fn bad_usage_names_its_cause() {
    for program in [OTHELLO, TICTACTOE] {
        assert_refused(program, "--strategy clever", "", "\"clever\"");
        assert_refused(program, "--depth", "", "--depth takes a whole number");
        assert_refused(program, "--move-ms=0", "", "--move-ms takes a whole number");
        assert_refused(program, "--fast", "", "unknown option \"--fast\"");
        assert_refused(program, "perft", "", "perft takes a depth");
        assert_refused(program, "b2", "", "positions go on stdin");
        let run = run_command(Command::new(program).env("BOT_MOVE_MS", "soon"), "");
        assert_eq!(run.status, Some(2));
        assert!(run.stderr.contains("BOT_MOVE_MS"));
    }
}

#[test]
fn input_that_is_not_lines_of_text_is_refused() {
    for program in [OTHELLO, TICTACTOE] {
        assert_refused(program, "", b"\n\xff\xfe\n", "line 2: expected UTF-8");
        assert_refused(program, "", "a".repeat(70_000), "line 1: longer than 64 KB");
    }
}

#[test]
fn no_input_is_a_clean_exit() {
    for program in [OTHELLO, TICTACTOE] {
        assert!(answers(program, "", "").is_empty());
    }
}

#[test]
fn the_trainer_calls_a_missing_file_bad_input() {
    let args = "othello book --weights no-such-weights.txt";
    assert_refused(env!("CARGO_BIN_EXE_train"), args, "", "no-such-weights.txt");
}

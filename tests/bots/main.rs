//! The board-game bots, run from outside: what all of them do, then Othello and tic-tac-toe.

mod bundles;
mod every_game;
mod levels;
mod node_counts;
mod othello;
mod program;
mod tictactoe;
mod weights;

use std::path::Path;
use std::process::Command;

use plyground_games::{GameKind, GAMES};
use program::{answers, assert_refused, run, run_command};

const OTHELLO: &str = env!("CARGO_BIN_EXE_othello-bot");
const REFEREE: &str = env!("CARGO_BIN_EXE_referee");
const TICTACTOE: &str = env!("CARGO_BIN_EXE_tictactoe-bot");

/// The program of each board game in the referee's table.
fn board_bots() -> Vec<String> {
    let folder = Path::new(REFEREE).parent().unwrap().display();
    Vec::from_iter(board_games().map(|kind| format!("{folder}/{}-bot", kind.name)))
}

fn board_games() -> impl Iterator<Item = &'static GameKind> {
    GAMES.iter().copied().filter(|kind| !kind.deals_hands)
}

#[test]
fn help_has_examples_and_version_has_a_number() {
    for program in board_bots()
        .iter()
        .chain([&env!("CARGO_BIN_EXE_train").into()])
    {
        assert!(answers(program, "--help", "").contains(&"Examples:".into()));
        assert!(answers(program, "--version", "")[0].ends_with(env!("CARGO_PKG_VERSION")));
    }
}

#[test]
fn bad_usage_names_its_cause() {
    for program in &board_bots() {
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
    for program in &board_bots() {
        assert_refused(program, "", b"\n\xff\xfe\n", "line 2: expected UTF-8");
        assert_refused(program, "", "a".repeat(70_000), "line 1: longer than 64 KB");
    }
}

#[test]
fn no_input_is_a_clean_exit() {
    for program in &board_bots() {
        assert!(answers(program, "", "").is_empty());
    }
}

#[test]
fn the_trainer_calls_a_missing_file_bad_input() {
    let args = "othello book --weights no-such-weights.txt";
    assert_refused(env!("CARGO_BIN_EXE_train"), args, "", "no-such-weights.txt");
}

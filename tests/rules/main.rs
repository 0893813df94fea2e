//! The bots and the referee share their rules, so a mistake there would fool both.
//! These tests hold the rules to naive versions, and to known counts and cases.

mod every_game;
mod naive_othello;
mod othello;
mod tictactoe;

use plyground_games::seed::Seed;
use plyground_games::{self as games, Game, Setup};

fn start(name: &str) -> Box<dyn Game> {
    (games::find(name).unwrap().start)(&Setup {
        seed: Seed(1),
        hands: 3,
    })
}

/// The referee's game after a move list.
fn after(name: &str, moves: &str) -> Box<dyn Game> {
    let parse = games::find(name).unwrap().openings.as_ref().unwrap().parse;
    let mut game = start(name);
    for name in parse(moves).unwrap() {
        let choice = game
            .legal_moves()
            .into_iter()
            .find(|choice| choice.name == name);
        game.apply(&choice.unwrap().reply).unwrap();
    }
    game
}

/// What a bot answers to one line on stdin.
fn answer(program: &str, line: &str) -> String {
    use std::io::Write;
    use std::process::{Command, Stdio};
    let mut command = Command::new(program);
    command
        .args(["--depth", "9"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut bot = command.stderr(Stdio::null()).spawn().unwrap();
    writeln!(bot.stdin.take().unwrap(), "{line}").unwrap();
    String::from_utf8(bot.wait_with_output().unwrap().stdout)
        .unwrap()
        .trim()
        .into()
}

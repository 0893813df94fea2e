//! Trains Othello's evaluation and builds its book.

mod book;
mod fit;
mod generations;
mod opening_tree;
mod probcut;
mod selfplay;

use anyhow::Result;
use clap::Subcommand;
use plyground_engine::othello::{Board, Othello};

/// What to make.
#[derive(Subcommand)]
pub enum Command {
    /// Learn the evaluation from nothing, by generations of self-play
    Weights(generations::Settings),
    /// Build the opening book with the trained evaluation
    Book(book::Settings),
}

/// Runs `train othello`.
pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Weights(settings) => generations::run(&settings),
        Command::Book(settings) => book::run(&settings),
    }
}

/// A board from play as a position, with black to move.
fn as_black(board: Board) -> Othello {
    Othello::new([board.own, board.other], 0).expect("a board from play is possible")
}

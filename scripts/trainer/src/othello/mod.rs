//! Trains Othello's evaluation and builds its book.

mod fit;
mod generations;
mod probcut;
mod selfplay;

use anyhow::Result;
use clap::Subcommand;
use plyground_engine::game::Position;
use plyground_engine::othello::Othello;

/// What to make.
#[derive(Subcommand)]
pub enum Command {
    /// Learn the evaluation from nothing, by generations of self-play
    Weights(generations::Settings),
}

/// Runs `train othello`.
pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Weights(settings) => generations::run(&settings),
    }
}

/// The legal squares, as a bitboard.
fn legal_squares(position: &Othello) -> u64 {
    let bit = |&square: &u8| 1u64.checked_shl(square.into()).unwrap_or(0);
    position.legal_moves().iter().map(bit).sum()
}

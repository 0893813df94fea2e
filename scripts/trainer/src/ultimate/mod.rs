//! Trains Ultimate tic-tac-toe's evaluation, and measures its search.

mod bench;
mod selfplay;
mod weights;

use crate::network::generations;
use anyhow::Result;
use clap::Subcommand;
use plyground_engine::ultimate::training::WIDTH;

/// What to make.
#[derive(Subcommand)]
pub enum Command {
    /// Learn the evaluation from nothing, by generations of self-play
    Weights(generations::Settings),
    /// Measure nodes a second, beside a peer if one is given
    Bench(bench::Settings),
}

/// Runs `train ultimate`.
pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Weights(settings) => generations::run::<WIDTH, 2, weights::Evaluation>(settings),
        Command::Bench(settings) => bench::run(&settings),
    }
}

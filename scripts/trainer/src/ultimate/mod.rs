//! Trains Ultimate tic-tac-toe's evaluation, builds its book, and measures its search.

mod bench;
mod book;
mod selfplay;
mod trial;
mod weights;

use crate::learning;
use anyhow::Result;
use clap::Subcommand;

/// What to make.
#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Learn(learning::Command),
    /// Choose the second player's openings, with the weights that this program was built with
    Book(book::Settings),
    /// Measure nodes a second, beside a peer if one is given
    Bench(bench::Settings),
}

/// Runs `train ultimate`.
pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Learn(command) => command.run::<weights::Evaluation>(),
        Command::Book(settings) => book::run(&settings),
        Command::Bench(settings) => bench::run(&settings),
    }
}

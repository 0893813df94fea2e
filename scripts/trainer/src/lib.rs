//! Makes the weights, books and strategies of Plyground's bots: the `train` program.
//!
//! It may use the engine, the bundler (for the room that a bundle has left), `stats` and `text`.

/// As `println!`, but hours of work go on if it fails. The failure is reported at the end.
macro_rules! say {
    ($($text:tt)+) => {
        if let Err(error) = plyground_text::output::print(&(format!($($text)+) + "\n")) {
            _ = $crate::PRINT_FAILURE.set(error);
        }
    };
}

mod checkpoint;
mod data;
mod descent;
mod learning;
mod nnue;
mod othello;
mod peer;
mod poker;
mod progress;
mod score4;
mod ultimate;

use clap::{Parser, Subcommand};
use plyground_text::output;
use std::io::ErrorKind;
use std::process::ExitCode;
use std::sync::OnceLock;

static PRINT_FAILURE: OnceLock<anyhow::Error> = OnceLock::new();

/// Makes the weights, books and strategies of Plyground's bots.
///
/// Work is kept in a checkpoint folder: run the same command again to resume.
#[derive(Parser)]
#[command(
    name = "train",
    version,
    after_help = "Examples:\n  train othello weights\n  train othello weights --from bots/engine/src/othello/weights.txt\n  train othello games --games 80000 --shard 1/8 --out 1.games\n  train othello fit *.games --out new.txt\n  train othello match new.txt --adopt\n  train othello book --threads 4"
)]
struct Arguments {
    #[command(subcommand)]
    game: Game,
    /// Threads for self-play and fits; 0 is one for each core. The result does not depend on it
    #[arg(long, global = true, default_value_t = 0)]
    threads: usize,
}

#[derive(Subcommand)]
enum Game {
    /// Othello's evaluation and opening book
    #[command(subcommand)]
    Othello(othello::Command),
    /// Five-card draw's strategy, and measures of it
    #[command(subcommand)]
    Poker(poker::Command),
    /// Score Four's evaluation, opening book, study and benchmark
    #[command(subcommand)]
    Score4(score4::Command),
    /// Ultimate tic-tac-toe's evaluation and benchmark
    #[command(subcommand)]
    Ultimate(ultimate::Command),
}

fn run(arguments: Arguments) -> anyhow::Result<()> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(arguments.threads)
        .build_global()?;
    match arguments.game {
        Game::Othello(command) => othello::run(command),
        Game::Poker(command) => poker::run(command),
        Game::Score4(command) => score4::run(command),
        Game::Ultimate(command) => ultimate::run(command),
    }
}

/// Whether an error is about a file or value that was given, and not about the machine.
fn is_bad_input(error: &anyhow::Error) -> bool {
    let cause = error.root_cause().downcast_ref::<std::io::Error>();
    cause.is_none_or(|cause| matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::InvalidData))
}

/// Runs `train` with this process's arguments.
pub fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => PRINT_FAILURE.get().map_or(ExitCode::SUCCESS, |error| {
            output::note(&format!("train: {error:#}"));
            ExitCode::FAILURE
        }),
        Err(error) => {
            output::note(&format!("train: {error:#}"));
            ExitCode::from(if is_bad_input(&error) { 2 } else { 1 })
        }
    }
}

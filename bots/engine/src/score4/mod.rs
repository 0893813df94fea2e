//! Score Four: the rules, a trained evaluation, the search, the solver and the contest bot.

mod board;
mod book;
mod classic;
mod explain;
mod features;
mod forcing;
mod lines;
mod model;
mod network;
mod ordering;
mod pairing;
#[cfg(not(feature = "tune"))]
mod parameters;
mod perft;
mod player;
mod proof_numbers;
mod proofs;
mod protocol;
mod refutations;
mod root;
mod rules;
mod search;
mod sequences;
mod solver;
mod survey;
#[cfg(feature = "tools")]
mod tools;

#[cfg(feature = "tune")]
use crate::search::tuning::score4 as parameters;
use std::process::ExitCode;

pub use rules::Score4;
#[cfg(feature = "tools")]
pub use tools::judge::Score4Judge;

/// What the trainer shares with the bot.
#[cfg(feature = "tools")]
pub mod training {
    pub use super::board::Board;
    pub use super::book::book_entry;
    pub use super::explain::threats;
    pub use super::features::for_each_row;
    pub use super::forcing::Choice;
    pub use super::model::{basis, head_row, recipe, Model, ROWS, SHAPE, TRUNKS, WIDTH};
    pub use super::network::Network;
    pub use super::player::TABLE_BITS;
    pub use super::search::Searcher;
}

/// The names that `--strategy` takes.
#[cfg(feature = "tools")]
pub const STRATEGIES: &[&str] = &[
    "best", "nobook", "classic", "random", "easy", "medium", "hard",
];
/// A bundle has no levels for people.
#[cfg(not(feature = "tools"))]
pub const STRATEGIES: &[&str] = &["best", "nobook", "classic", "random"];

/// Runs `score4-bot` with this process's arguments.
pub fn main() -> ExitCode {
    run(&crate::program::bot::arguments())
}

/// Runs `score4-bot` with the given arguments, on the standard streams.
pub fn run(args: &[String]) -> ExitCode {
    crate::run_bot::<player::Player>(args)
}

//! Score Four: the rules, a trained evaluation, the search, the solver and the contest bot.

mod board;
mod book;
mod classic;
#[cfg(feature = "tools")]
mod explain;
#[cfg(feature = "tools")]
mod features;
mod forcing;
#[cfg(feature = "tools")]
mod judge;
mod lines;
mod model;
mod network;
mod ordering;
mod pairing;
#[cfg(not(feature = "tune"))]
mod parameters;
#[cfg(feature = "tune")]
pub(crate) mod parameters {
    include!(concat!(env!("OUT_DIR"), "/score4_parameters.rs"));
}
#[cfg(feature = "tools")]
mod intuition;
#[cfg(feature = "tools")]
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

use std::process::ExitCode;

#[cfg(feature = "tools")]
pub use judge::Score4Judge;
#[cfg(feature = "tools")]
pub use rules::Score4;

/// What the trainer shares with the bot. It follows the model, and is no stable interface.
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod training {
    pub use super::board::Board;
    pub use super::book::entry as book_entry;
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
    crate::program::bot::run::<player::Player>(args)
}

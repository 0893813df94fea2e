//! Othello: the rules, two evaluations, the search and the contest bot.

mod board;
mod book;
mod classic;
mod deepening;
mod endgame;
mod evaluation;
mod midgame;
mod model;
mod movegen;
#[cfg(feature = "tools")]
mod nboard;
mod ordering;
#[cfg(not(feature = "tune"))]
mod parameters;
mod patterns;
mod perft;
mod player;
mod probcut;
mod protocol;
mod rules;
mod stability;
mod tables;
#[cfg(feature = "tools")]
mod tools;
mod transpositions;
mod weights;

#[cfg(feature = "tune")]
use crate::search::tuning::othello as parameters;
use std::process::ExitCode;

pub use board::Board;
pub use rules::{Othello, PASS};
#[cfg(feature = "tools")]
pub use tools::judge::OthelloJudge;

/// What the trainer shares with the bot.
#[cfg(feature = "tools")]
pub mod training {
    pub use super::book::{Book, BOOK_SCORES_PER_DISC, BOOK_SHAPE};
    pub use super::deepening::{Finding, Searcher};
    pub use super::evaluation::DISC;
    pub use super::model::*;
    pub use super::patterns::{Indices, Layout, Pattern, ENTRIES, OCTANTS, PATTERNS};
    pub use super::probcut::{
        bias_terms, probe_depth, spread_terms, Forecasts, SPREAD_TERMS, SPREAD_UNIT,
    };
    pub use super::weights::Weights;
}

/// The names that `--strategy` takes.
#[cfg(feature = "tools")]
pub const STRATEGIES: &[&str] = &[
    "best", "nobook", "classic", "greedy", "random", "easy", "medium", "hard",
];
/// A bundle has no levels for people.
#[cfg(not(feature = "tools"))]
pub const STRATEGIES: &[&str] = &["best", "nobook", "classic", "greedy", "random"];

/// Runs `othello-bot` with this process's arguments.
pub fn main() -> ExitCode {
    run(&crate::program::bot::arguments())
}

/// Runs `othello-bot` with the given arguments, on the standard streams.
pub fn run(args: &[String]) -> ExitCode {
    crate::run_bot::<player::Player>(args)
}

//! Othello: the rules, two evaluations, the search and the contest bot.

mod board;
mod book;
mod classic;
mod deepening;
mod endgame;
mod evaluation;
#[cfg(feature = "tools")]
mod judge;
mod midgame;
mod model;
mod movegen;
#[cfg(feature = "tools")]
mod nboard;
mod ordering;
#[cfg(not(feature = "tune"))]
mod parameters;
#[cfg(feature = "tune")]
pub(crate) mod parameters {
    include!(concat!(env!("OUT_DIR"), "/othello_parameters.rs"));
}
#[cfg(feature = "tools")]
mod intuition;
mod patterns;
#[cfg(feature = "tools")]
mod perft;
mod player;
mod protocol;
mod rules;
mod selectivity;
mod stability;
mod tables;
#[cfg(feature = "tools")]
mod tools;
mod transpositions;
mod weights;

use std::process::ExitCode;

#[cfg(feature = "tools")]
pub use board::Board;
#[cfg(feature = "tools")]
pub use judge::OthelloJudge;
#[cfg(feature = "tools")]
pub use rules::{Othello, PASS};

/// What the trainer shares with the bot. It follows the model, and is no stable interface.
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod training {
    pub use super::book::{Book, BOOK_SCORES_PER_DISC, BOOK_SHAPE};
    pub use super::deepening::{Finding, Searcher};
    pub use super::evaluation::DISC;
    pub use super::model::*;
    pub use super::patterns::{Indices, Layout, Pattern, ENTRIES, OCTANTS, PATTERNS};
    pub use super::selectivity::{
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
    crate::program::bot::run::<player::Player>(args)
}

//! Ultimate tic-tac-toe: the rules, a trained evaluation, the search and the contest bot.

mod board;
mod book;
mod corrections;
mod model;
mod network;
#[cfg(not(feature = "tune"))]
mod parameters;
mod player;
mod preview;
mod resistance;
mod root;
mod rows;
mod rules;
mod search;
mod selectivity;
mod small;
#[cfg(feature = "tools")]
mod tools;

#[cfg(feature = "tune")]
use crate::search::tuning::ultimate as parameters;
use std::process::ExitCode;

pub use rules::Ultimate;
#[cfg(feature = "tools")]
pub use tools::judge::UltimateJudge;

/// What the trainer shares with the bot.
#[cfg(feature = "tools")]
pub mod training {
    pub use super::board::{Board, FREE};
    pub use super::book::habitual_game;
    pub use super::model::{
        basis, for_each_row, phase, recipe, Model, ROWS, SHAPE, TRUNKS, TURNS, WIDTH,
    };
    pub use super::network::{committed_model, Network};
    pub use super::player::TABLE_BITS;
    pub use super::search::Searcher;
}

/// The names that `--strategy` takes.
#[cfg(feature = "tools")]
pub const STRATEGIES: &[&str] = &["best", "nobook", "random", "easy", "medium", "hard"];
/// A bundle has no levels for people.
#[cfg(not(feature = "tools"))]
pub const STRATEGIES: &[&str] = &["best", "nobook", "random"];

/// Runs `ultimate-bot` with this process's arguments.
pub fn main() -> ExitCode {
    run(&crate::program::bot::arguments())
}

/// Runs `ultimate-bot` with the given arguments, on the standard streams.
pub fn run(args: &[String]) -> ExitCode {
    crate::run_bot::<player::Player>(args)
}

//! Tic-tac-toe, played perfectly.

mod player;
mod rules;
mod search;
#[cfg(feature = "tools")]
mod tools;

use std::process::ExitCode;

pub use rules::Grid;
pub use search::best_moves;
#[cfg(feature = "tools")]
pub use tools::judge::GridJudge;

/// The names that `--strategy` takes.
#[cfg(feature = "tools")]
pub const STRATEGIES: &[&str] = &["best", "random", "easy", "medium", "hard"];
/// A bundle has no levels for people.
#[cfg(not(feature = "tools"))]
pub const STRATEGIES: &[&str] = &["best", "random"];

/// Runs `tictactoe-bot` with this process's arguments.
pub fn main() -> ExitCode {
    run(&crate::program::bot::arguments())
}

/// Runs `tictactoe-bot` with the given arguments, on the standard streams.
pub fn run(args: &[String]) -> ExitCode {
    crate::run_bot::<player::Player>(args)
}

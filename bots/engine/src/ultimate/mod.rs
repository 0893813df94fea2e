//! Ultimate tic-tac-toe: the rules, a trained evaluation, the search and the contest bot.

mod board;
mod rules;
mod small;

#[cfg(feature = "tools")]
pub use rules::Ultimate;

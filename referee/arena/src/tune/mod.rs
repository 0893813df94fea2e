//! Tuning a bot's constants by SPSA, from the results of its games against itself.

pub mod file;
pub mod param_file;
pub mod params;
mod run;
mod spsa;
mod summary;
#[cfg(test)]
mod tests;
mod tuning;
mod unread;

pub use run::run;
pub use summary::{reading_warnings, Summary};
pub use tuning::{Design, Tuning};
pub use unread::find_unread;

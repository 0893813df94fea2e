//! Tuning a bot's constants by SPSA, from the results of its games against itself.

mod course;
pub mod file;
pub mod param_file;
pub mod params;
mod run;
mod spsa;
mod summary;
#[cfg(test)]
mod tests;
mod unread;

pub use course::{Course, Design};
pub use run::run;
pub use summary::{reading_warnings, Summary};
pub use unread::find_unread;

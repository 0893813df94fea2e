//! Runs of games and what they show: matches, tournaments, tuning and leagues.
//!
//! It may use every crate of the referee but `review`, `web` and `cli`.

pub mod league;
pub mod report;
pub mod results;
pub mod run;
pub mod tune;

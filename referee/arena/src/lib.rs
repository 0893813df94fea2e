//! Plyground's referee: it runs bots as processes, judges their games, and says which is better.

mod commands;
mod error;
mod external;
pub mod fault;
pub mod games;
pub mod journal;
mod live;
mod openings;
mod play_game;
pub mod players;
pub mod process;
mod progress;
pub mod record;
mod report;
mod results;
mod run;
mod schedule;
pub mod seed;
mod server;
pub mod session;
pub mod settings;
pub mod stats;
mod terminal;
mod text;

pub use commands::main;

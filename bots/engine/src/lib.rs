//! The rules, searches and protocols of Plyground's bots.
//!
//! The top-level files are the core that the bots share, and each folder is one
//! game. Everything outside the `tools` feature can end up in a bundle.
//! The modules that are hidden from the docs are for the trainer, and are no stable interface.

#[cfg(feature = "tools")]
mod analysis;
mod bits;
mod bot;
pub mod clock;
#[cfg(feature = "tools")]
mod commands;
#[doc(hidden)]
pub mod cpu;
mod deepening;
mod deps;
pub mod game;
mod input;
#[doc(hidden)]
pub mod neurons;
#[cfg(feature = "tools")]
pub mod notation;
mod options;
pub mod packing;
pub mod random;
#[doc(hidden)]
pub mod scores;
pub mod slices;
#[cfg(feature = "tools")]
pub mod sources;
mod table;
#[cfg(feature = "tools")]
mod verdicts;

pub mod othello;
pub mod poker;
pub mod score4;
pub mod tictactoe;
pub mod ultimate;

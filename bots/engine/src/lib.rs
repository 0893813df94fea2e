//! The rules, searches and protocols of Plyground's bots.
//!
//! The top-level files are the core that the bots share, and each folder is one
//! game. Everything outside the `tools` feature can end up in a bundle.

#[cfg(feature = "tools")]
mod analysis;
mod bits;
mod bot;
pub mod clock;
#[cfg(feature = "tools")]
mod commands;
mod cpu;
mod deps;
pub mod game;
mod input;
#[cfg(feature = "tools")]
pub mod notation;
mod options;
pub mod packing;
pub mod random;
pub mod slices;
#[cfg(feature = "tools")]
pub mod sources;

pub mod othello;
pub mod poker;
pub mod score4;
pub mod tictactoe;
pub mod ultimate;

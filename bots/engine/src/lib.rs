//! The rules, searches and protocols of Plyground's bots.
//!
//! `program`, `rules`, `search` and `support` are the core that the bots share, and each other
//! folder is one game. Everything outside the `tools` feature can end up in a bundle.
//! The modules that are hidden from the docs are for the trainer, and are no stable interface.

mod program;
mod rules;
mod search;
mod support;

pub mod othello;
pub mod poker;
pub mod score4;
pub mod tictactoe;
pub mod ultimate;

#[cfg(feature = "tools")]
pub use program::site;
pub use rules::game;
#[cfg(feature = "tools")]
pub use rules::{notation, records};
pub use search::clock;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub use search::neurons;
#[cfg(feature = "tools")]
pub use search::review;
#[doc(hidden)]
pub use search::{gates, generator, matrices, odds, phases, scores};
#[doc(hidden)]
pub use support::cpu;
/// The older name of [`pausable`].
pub use support::pausable as slices;
#[cfg(feature = "tools")]
pub use support::sources;
pub use support::{packing, pausable, random};

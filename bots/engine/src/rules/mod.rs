//! What the rules of every board game offer, and how their moves are written.

pub mod game;
pub mod notation;
#[cfg(feature = "tools")]
pub mod records;

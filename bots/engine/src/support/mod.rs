//! Parts that know nothing of games.

pub mod bits;
pub mod cpu;
pub mod deps;
pub mod packing;
pub mod pages;
pub mod pausable;
pub mod random;
pub mod seal;
#[cfg(feature = "tools")]
pub mod sources;

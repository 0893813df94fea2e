//! What the searches share: limits, deepening, scores and a hash table.

pub mod clock;
pub mod deepening;
pub mod pausable;
pub mod scores;
pub mod transpositions;
#[cfg(feature = "tune")]
pub mod tuning;

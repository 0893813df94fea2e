//! What the searches share: limits, deepening, scores, a hash table and the layers of networks.

pub mod clock;
pub mod deepening;
pub mod gates;
pub mod generator;
#[cfg(feature = "tools")]
pub mod levels;
pub mod matrices;
#[cfg(feature = "tools")]
pub mod neurons;
pub mod odds;
pub mod phases;
#[cfg(feature = "tools")]
pub mod review;
pub mod scores;
pub mod transpositions;
#[cfg(feature = "tune")]
pub mod tuning;

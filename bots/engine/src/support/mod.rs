//! Parts that know nothing of games.

pub mod bits;
pub mod checksum;
pub mod cpu;
pub mod deps;
pub mod huge_pages;
pub mod packing;
pub mod random;

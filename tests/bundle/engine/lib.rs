//! A small engine made of the constructs that a bundler can get wrong.

mod deps;
#[macro_use]
mod macros;
mod shared;
#[cfg(feature = "tools")]
mod tools;
mod unused;

pub mod other;
pub mod tricky;

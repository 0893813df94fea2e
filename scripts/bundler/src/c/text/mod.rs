//! C and C++ as tokens. What is read from them is a guess, which `check` puts to the compiler.

pub mod classes;
pub mod expansion;
pub mod files;
pub mod lines;
pub mod options;
pub mod statements;
pub mod strip;

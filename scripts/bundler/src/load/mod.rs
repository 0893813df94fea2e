//! Finds a Rust program's crates and files, and joins them into one text.

pub mod assemble;
pub mod attributes;
pub mod builtins;
pub mod cargo;
pub mod conditions;
pub mod crates;
pub mod exports;
pub mod graph;
pub mod join;
pub mod places;
pub mod relocate;
pub mod sources;
pub mod variables;

//! What Linux does in its own way.

mod buffering;
mod cores;
mod family;
mod programs;

pub(super) use buffering::unbuffered_stdout;
pub use cores::Core;
pub(super) use family::{all_processes, environment, memory_kb};

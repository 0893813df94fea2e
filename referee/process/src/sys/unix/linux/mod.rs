//! What Linux does in its own way.

mod buffering;
mod cores;
mod family;
mod observer;
mod programs;
mod system_calls;

pub(super) use buffering::unbuffered_stdout;
pub use cores::Core;
pub(super) use family::{all_processes, environment, memory_kb};
pub use observer::{can_observe, is_marked, observe};

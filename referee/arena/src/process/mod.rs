//! Child processes that cannot stall the referee, fill its memory or outlive it.

mod bot;
mod clock;
mod group;
pub(crate) mod janitor;
mod pipe;
mod to_end;
mod tree;

pub use bot::{Answer, BotProcess, Launch, NoAnswer, Reply, CONTEST_MEMORY_MB};
pub(crate) use group::describe_exit;
pub(crate) use to_end::{run_to_end, Ending};

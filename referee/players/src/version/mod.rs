//! A version of a bot is a snapshot of all that it reads, and it plays in a copy of that.
//!
//! Nothing here reads a bot's text. The compiler says what goes into a build, and a trial game
//! shows what the bot opens. The folders of those files are kept whole, since another game may
//! open more. But only the files that were used name the version, so an edit of a neighbour
//! makes no new one.

mod choice;
mod copy;
mod snapshot;
mod store;
mod trial;
mod upgrade;

pub(crate) use choice::take_snapshot;
pub(crate) use copy::WorkingCopy;
pub use snapshot::Snapshot;
pub(crate) use store::mended;
pub use store::Store;
pub(crate) use trial::Findings;
pub use trial::{Trial, TRIAL_VARIABLE};
pub(crate) use upgrade::open_first_version;

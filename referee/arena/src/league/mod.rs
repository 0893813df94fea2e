//! A league: a folder of frozen versions and their games, which outlives any run.

mod archive;
mod events;
mod folder;
mod frozen;
mod pairing;
mod run;
mod standings;
mod state;
mod tally;
#[cfg(test)]
mod tests;
mod text;

pub use events::Header;
pub use folder::{League, Writer};
pub use run::run;
pub use standings::Standings;
pub use text::{ladder_text, version_text};

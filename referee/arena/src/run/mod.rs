//! What plays games: for a match, under an external referee, or move by move for a person.

mod arena;
pub mod external;
pub mod jobs;
pub mod live;
mod opening_probe;
pub mod openings;
mod play_game;
mod scheduled;
mod trial;
mod turn;
mod versions;
pub mod watch;

pub use arena::{Arena, Clocks};
pub use scheduled::Ledger;
pub use versions::opponent;

//! What a run stores: its plan, its schedule, its games and their file.
//!
//! It may use `games`, `process` and `text`.

mod any_game;
pub mod file;
mod game;
pub mod header;
pub mod lines;
mod outside;
mod plan;
pub mod schedule;
pub mod settings;

pub use any_game::Record;
pub use game::{Forfeit, GameRecord, Turn};
pub use outside::OutsideRecord;
pub use plan::{Contest, Mode, Plan, MOST_SEATS};

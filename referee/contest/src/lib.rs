//! A CodinGame contest's own referee and viewer, built from its unchanged source. Nothing of the
//! site's SDK is part of this crate: Maven fetches the version that the contest asks for.
//!
//! It may use `journal`, `players`, `process` and `text`.

mod build;
mod config;
mod game;
mod jvm;
mod outcome;
mod referee;
mod replay;
mod source;
mod viewer;
pub mod words;

pub use game::{Game, Request, Step};
pub use jvm::Stop;
pub use outcome::Outcome;
pub use referee::Referee;
pub use replay::{Frame, Replay};
pub use source::Source;
pub use viewer::viewer_files;

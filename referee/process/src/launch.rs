//! What a child process is started with.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::Arc;

/// The contest's memory limit.
pub const CONTEST_MEMORY_MB: u32 = 768;

/// How to start a child. Only a bot has the limits and the seed.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// The program and its arguments.
    pub command: Vec<String>,
    /// Its working folder. The program's path still counts from the referee's; arguments do not.
    pub folder: Option<PathBuf>,
    /// Variables that are added to its environment. A later one replaces an earlier one.
    pub env: Vec<(String, String)>,
    /// The limit for its first turn, which it finds in `BOT_FIRST_MOVE_MS`.
    pub first_move_ms: u32,
    /// The limit for later turns, which it finds in `BOT_MOVE_MS`.
    pub move_ms: u32,
    /// An overrun that is forgiven. The bot is not told.
    pub grace_ms: u32,
    /// The limit on resident memory; 0 is none.
    pub memory_mb: u32,
    /// What it finds in `BOT_SEED`.
    pub seed: u32,
    /// Once this is set, a turn ends at once with `NoAnswer::Cancelled`.
    pub cancel: Arc<AtomicBool>,
}

impl Launch {
    /// A command that runs in the referee's own folder and environment.
    pub fn of(command: &[String]) -> Launch {
        Launch {
            command: command.into(),
            ..Launch::default()
        }
    }
}

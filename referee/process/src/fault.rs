//! Every way in which a bot can forfeit a game.

use serde::{Deserialize, Serialize};

/// The kind of a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FaultKind {
    /// It read its input, and gave no reply in time.
    Late,
    /// Time ran out before it read its input.
    UnreadInput,
    /// Time ran out on a reply without a line break.
    NoNewline,
    /// Time ran out while it flooded stderr.
    StderrFlood,
    /// It flooded stdout.
    StdoutFlood,
    /// Its reply was not UTF-8.
    InvalidUtf8,
    /// Its reply was not a legal move.
    Illegal,
    /// Its reply was not a legal move, and was printed before the turn began.
    EarlyReply,
    /// It exited, or a signal ended it.
    Crashed,
    /// It exited, and left processes that held its output open.
    LeftChildren,
    /// It closed stdout, and kept running.
    ClosedOutput,
    /// It used more memory than the limit.
    OutOfMemory,
    /// An external referee called its move invalid.
    Disqualified,
}

impl FaultKind {
    /// Whether the bot's clock ran out.
    pub fn is_time_loss(self) -> bool {
        matches!(
            self,
            Self::Late | Self::UnreadInput | Self::NoNewline | Self::StderrFlood
        )
    }

    /// The name in journals and reports.
    pub fn name(self) -> String {
        let name = serde_json::to_value(self).unwrap_or_default();
        name.as_str().unwrap_or_default().to_string()
    }
}

/// What a bot did wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    /// Its kind.
    pub kind: FaultKind,
    /// The particulars, to follow the bot's name: "exited with status 3".
    pub reason: String,
}

impl Fault {
    pub fn new(kind: FaultKind, reason: impl Into<String>) -> Fault {
        Fault {
            kind,
            reason: reason.into(),
        }
    }
}

//! The search's constants. Each line ends with its range, for `referee tune`.
//!
//! They are references so that the `tune` feature can put settable values in their place.

/// Multi-ProbCut prunes when a forecast clears the window by this many 16ths of its standard error.
pub const PROBCUT_CONFIDENCE: &i32 = &14; // 6 to 24
/// Pruning on the static estimate alone asks for this many 16ths more.
pub const ESTIMATE_CAUTION: &i32 = &26; // 0 to 56

/// Enhanced transposition cut-off: from this depth, the table is asked about every child first.
pub const LOOK_AHEAD_DEPTH: &i32 = &11; // 4 to 18

// Move ordering is in 64ths of a disc. A child with few replies has a small tree.
/// What each reply costs a move's rank.
pub const MIDGAME_PER_REPLY: &i32 = &58; // 0 to 128
/// The same in a search to the end.
pub const ENDGAME_PER_REPLY: &i32 = &157; // 0 to 320
/// Moves this far below the window need no order among themselves.
pub const HOPELESS: &i32 = &147; // -200 to 600

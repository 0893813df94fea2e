//! The search's constants. Each line ends with its range, for `referee tune`.
//!
//! They are references so that the `tune` feature can put settable values in their place.

/// Reverse futility pruning: up to this depth, an estimate that beats beta by a margin is trusted.
pub const REVERSE_FUTILITY_DEPTH: &i32 = &8; // 0 to 16
pub const REVERSE_FUTILITY: &i32 = &71; // -50 to 300
pub const REVERSE_FUTILITY_PER_PLY: &i32 = &48; // 5 to 250

/// Razoring: up to this depth, so is one that is below alpha by a margin times the depth squared.
pub const RAZORING_DEPTH: &i32 = &2; // 0 to 6
pub const RAZORING: &i32 = &162; // 5 to 400

/// Late-move pruning: in a null window, quiet moves stop after this many plus the depth squared.
pub const LATE_MOVE_COUNT: &i32 = &2; // 0 to 12

/// A late-move reduction is the move's late_move_factor over this, in plies.
pub const LMR_DIVISOR: &i32 = &176; // 80 to 800

/// Where the search ends, forcing sequences are followed for this many threats.
pub const FORCING_THREATS: &i32 = &3; // 1 to 12
/// They are not looked for when the estimate is this far below alpha.
pub const FORCING_MARGIN: &i32 = &723; // 0 to 2000
/// A forcing move is reduced as if it came this many places earlier.
pub const FORCING_LENIENCY: &i32 = &2; // 0 to 12

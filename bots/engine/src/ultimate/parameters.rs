//! The search's constants. Each line ends with its range, for `referee tune`.
//!
//! They are references so that the `tune` feature can put settable values in their place.

// Estimates swing more as the game goes on, so a margin is in sixteenths of a point, for each
// ply of depth and each ply that has been played.
/// Futility pruning: a move that is below alpha by this much is not searched.
pub const FUTILITY: &i32 = &33; // 4 to 200
/// Reverse futility pruning: a move that is above beta by this much is taken on trust.
pub const REVERSE_FUTILITY: &i32 = &138; // 4 to 300
/// ProbCut: a shallow search that is above beta by this much is taken on trust.
pub const PROBCUT: &i32 = &33; // 4 to 120
/// The plies by which that search is shallower.
pub const PROBCUT_REDUCTION: &i32 = &4; // 2 to 8
/// The plies that count as played at the start.
pub const HEAD_START: &i32 = &2; // 0 to 40

/// An extension: a move whose estimate leads all others by this much costs no depth.
pub const EXTENSION_LEAD: &i32 = &68; // 5 to 250

// Late-move reductions are counted in 1024ths of a ply.
/// The reduction for each 16 of a move's late_move_factor.
pub const LMR_PER_LATENESS: &i32 = &45; // 0 to 250
/// The reduction for each point that an estimate is under the best.
pub const LMR_PER_GAP: &i32 = &17; // 0 to 60
/// What is taken off every reduction.
pub const LMR_LENIENCY: &i32 = &880; // -1500 to 3000
/// What more is taken off in the principal variation.
pub const LMR_PRINCIPAL_LENIENCY: &i32 = &1200; // 0 to 2000
/// What more is taken off for a free move.
pub const LMR_FREE_LENIENCY: &i32 = &450; // -1000 to 2000

// A correction moves by a rate, in 2048ths of a search's weighted surprise.
/// The rate for positions with the same boards won and the same target.
pub const LARGE_BOARD_RATE: &i32 = &44; // 0 to 120
/// The rate for those with the same boards won, and the same ones a mark from being won.
pub const RIPE_RATE: &i32 = &35; // 0 to 120
/// The rate for those with the same boards won, whose target has the same marks.
pub const LARGE_BOARD_TARGET_RATE: &i32 = &30; // 0 to 120
/// The rate for those with the same boards won, after the same move.
pub const LARGE_BOARD_MOVE_RATE: &i32 = &28; // 0 to 120
/// The rate for those whose target has the same marks.
pub const TARGET_RATE: &i32 = &23; // 0 to 120
/// The rate for those whose target has the same marks, after the same move.
pub const SENDER_RATE: &i32 = &25; // 0 to 120
/// The rate for those after the same move.
pub const MOVE_RATE: &i32 = &18; // 0 to 120
/// The rate for those after the same move among the same marks.
pub const SMALL_BOARD_MOVE_RATE: &i32 = &22; // 0 to 120
/// The rate for those after the same two moves.
pub const SEQUEL_RATE: &i32 = &19; // 0 to 120
/// What each further ply of a search adds to its weight, in 16ths.
pub const WEIGHT_PER_PLY: &i32 = &9; // 0 to 32
/// A larger surprise counts as this.
pub const LARGEST_SURPRISE: &i32 = &250; // 20 to 800
/// The 1024ths that a correction loses each time that it moves.
pub const FADING: &i32 = &28; // 0 to 100

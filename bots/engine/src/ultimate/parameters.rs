//! The search's constants. Each line ends with its range, for `referee tune`.
//!
//! They are references so that the `tune` feature can put settable values in their place.

// Estimates swing more as the game goes on, so a margin is in sixteenths of a point, for each
// ply of depth and each ply that has been played.
/// Futility pruning: a move that is below alpha by this much is not searched.
pub const FUTILITY: &i32 = &31; // 4 to 200
/// Reverse futility pruning: a move that is above beta by this much is taken on trust.
pub const REVERSE_FUTILITY: &i32 = &153; // 4 to 300
/// ProbCut: a shallow search that is above beta by this much is taken on trust.
pub const PROBCUT: &i32 = &42; // 4 to 120
/// The plies by which that search is shallower.
pub const PROBCUT_REDUCTION: &i32 = &4; // 2 to 8
/// The plies that count as played at the start.
pub const HEAD_START: &i32 = &2; // 0 to 40

/// An extension: a move whose estimate leads all others by this much costs no depth.
pub const EXTENSION_LEAD: &i32 = &81; // 5 to 250

// Late-move reductions are counted in 1024ths of a ply.
/// The reduction for each 16 of a move's late_move_factor.
pub const LMR_PER_LATENESS: &i32 = &26; // 0 to 250
/// The reduction for each point that an estimate is under the best.
pub const LMR_PER_GAP: &i32 = &15; // 0 to 60
/// What is taken off every reduction.
pub const LMR_LENIENCY: &i32 = &801; // -1500 to 3000
/// What more is taken off in the principal variation.
pub const LMR_PRINCIPAL_LENIENCY: &i32 = &1155; // 0 to 2000
/// What more is taken off for a free move.
pub const LMR_FREE_LENIENCY: &i32 = &539; // -1000 to 2000

// A correction moves by a rate, in 2048ths of a search's surprise for each ply of its depth.
/// The rate for positions with the same boards won and the same target.
pub const LARGE_BOARD_RATE: &i32 = &24; // 0 to 120
/// The rate for those whose target has the same marks.
pub const TARGET_RATE: &i32 = &24; // 0 to 120
/// The rate for those with the same boards won, and the same ones a mark from being won.
pub const RIPE_RATE: &i32 = &24; // 0 to 120
/// A larger surprise counts as this.
pub const LARGEST_SURPRISE: &i32 = &200; // 20 to 800

//! Which moves the search follows further, less far or not at all, going by their estimates.

use super::parameters::*;
use crate::search::scores::{is_proven, late_move_factor, Window};

/// Reductions are counted in these parts of a ply.
const PLY: i32 = 1024;

/// Whether a move's estimate can stand for a search of this depth, after so many plies.
#[inline(always)]
pub fn is_settled(estimate: i32, depth: i32, plies: i32, Window(alpha, beta): Window) -> bool {
    let margin = |per_ply: i32| per_ply * depth * (plies + *HEAD_START) / 16;
    let far = estimate + margin(*FUTILITY) <= alpha || estimate - margin(*REVERSE_FUTILITY) >= beta;
    depth <= 0 || far && beta - alpha == 1 && !is_proven(alpha)
}

/// ProbCut: the window above which a shallow search of the first move stands for a deep one,
/// if that is worth a try. `top` is the best estimate of any move.
#[inline(always)]
pub fn probe_window(
    top: i32,
    depth: i32,
    plies: i32,
    Window(alpha, beta): Window,
) -> Option<Window> {
    let raised = beta + *PROBCUT * (plies + *HEAD_START) / 16;
    let is_likely = depth > *PROBCUT_REDUCTION && top >= beta && beta - alpha == 1;
    (is_likely && !is_proven(beta)).then_some(Window(raised - 1, raised))
}

/// What is taken off the reductions of a position's moves, of which there are `count`.
#[inline(always)]
pub fn leniency(count: usize, Window(alpha, beta): Window) -> i32 {
    *LMR_LENIENCY
        + (beta - alpha > 1) as i32 * *LMR_PRINCIPAL_LENIENCY
        + (count > 9) as i32 * *LMR_FREE_LENIENCY
}

/// The plies that a later move loses, when its estimate is `gap` under the best.
#[inline(always)]
pub fn reduction(rank: u32, depth: i32, gap: i32, leniency: i32) -> i32 {
    (late_move_factor(rank, depth) * *LMR_PER_LATENESS / 16 + gap * *LMR_PER_GAP - leniency).max(0)
        / PLY
}

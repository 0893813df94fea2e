//! NegaScout with a hash table, Multi-ProbCut and late-move reductions.
//!
//! A result inside the window is the score, and any other is a bound on it. A pass
//! costs no depth, so a search whose depth is the number of empty squares reaches the
//! end of the game; its last plies go to the exact solver.

use super::board::{Board, CORNERS, X_SQUARES};
use super::endgame::{stability_bound, Solver, MOST_EMPTIES};
use super::evaluation::{EstimateCache, Evaluation, Node, DISC, INFINITY};
use super::movegen::MoveGen;
use super::ordering::Children;
use super::parameters::*;
use super::probcut::{probe_depth, Margin};
use super::transpositions::{key, Outcome, Table, NO_SQUARE};
use crate::search::scores::late_move_factor;
use crate::support::bits::Bits;

/// ProbCut's confidence for each ever less selective search to the end. The next level is exact.
/// The second row is for a search against a clock.
const ENDGAME_CONFIDENCE: [[i32; 4]; 2] = [[14, 21, 30, 42], [10, 15, 21, 30]];
/// Against a clock, a selective search gives the solver just the boards with so few empty
/// squares, whatever depth is left. With more, a forecast is far cheaper and nearly as good.
const FEW_EMPTIES: u32 = 8;
/// The evaluation likes having few discs, and cannot see the last of them being taken.
/// Nothing is pruned while the side that just moved has under one disc in this many.
const WIPE_OUT_SHARE: u32 = 6;
/// The level of a search that prunes nothing.
pub const EXACT: usize = ENDGAME_CONFIDENCE[0].len();

/// One search in progress.
pub struct Search<'a, C, E> {
    pub solver: Solver<'a, C>,
    pub evaluation: &'a E,
    pub table: &'a mut Table,
    pub recent: &'a mut EstimateCache,
    /// How selective a search to the end is, from 0 to [`EXACT`].
    pub level: usize,
    /// Whether a selective search may be the last before the clock stops it. Otherwise it
    /// only prepares the exact one.
    pub is_hurried: bool,
    /// By number of empty squares, the last move that refuted a frontier node.
    pub killers: [u64; 64],
}

/// The depth of a later move's first search, given how far its rank is behind the first move's
/// and how far its estimate is under the window. Plies go in pairs, since the side that moves
/// last is flattered.
#[inline(always)]
fn reduced_depth(depth: u32, tried: u32, [behind, under]: [i32; 2], is_principal: bool) -> u32 {
    let reduction = late_move_factor(tried, depth as i32 + 1) * *LMR_PER_LATENESS / 16
        + (behind * *LMR_PER_RANK + under * *LMR_PER_SHORTFALL) / 8
        + *LMR_BASE
        - is_principal as i32 * *LMR_PRINCIPAL_LENIENCY;
    depth - (reduction.max(0) as u32 / 1024).min(depth) / 2 * 2
}

impl<C: MoveGen, E: Evaluation> Search<'_, C, E> {
    /// Makes a move.
    #[inline(always)]
    pub fn child(&mut self, node: &Node<E>, square: usize) -> Node<E> {
        self.solver.meter.nodes += 1;
        node.child(self.solver.cpu, self.evaluation, self.recent, square)
    }

    /// Makes a move in a search to `depth`. If the child will use the table, its entry
    /// is fetched while it is evaluated.
    #[inline(always)]
    pub fn inner_child(&mut self, node: &Node<E>, square: usize, depth: u32) -> Node<E> {
        if depth > 2 {
            let cpu = self.solver.cpu;
            self.table.prefetch(cpu, key(cpu.play(node.board, square)));
        }
        self.child(node, square)
    }

    /// The most empty squares with which a search to the end is left to the solver.
    #[inline(always)]
    fn solved_empties(&self) -> u32 {
        match self.is_hurried && self.level < EXACT {
            true => FEW_EMPTIES,
            false => MOST_EMPTIES,
        }
    }

    /// The draft under which a search of this depth is stored.
    #[inline(always)]
    pub fn draft(&self, empties: u32, depth: u32) -> u8 {
        let level = match empties {
            _ if depth < empties => 0,
            _ if empties <= self.solved_empties() => EXACT,
            _ => self.level,
        };
        depth as u8 + level as u8
    }

    /// Searches a node to a depth that is at most its number of empty squares.
    #[inline(always)]
    pub fn search(&mut self, node: &Node<E>, alpha: i32, beta: i32, depth: u32) -> i32 {
        if depth == 0 {
            return node.estimate;
        }
        if beta - alpha == 1 {
            if let Some([margin, _]) = self.margins(node.board, depth) {
                if node.estimate - margin.below >= beta {
                    return node.estimate - margin.below;
                }
                if node.estimate + margin.above <= alpha {
                    return node.estimate + margin.above;
                }
            }
            if self.is_hurried && node.board.empties() <= FEW_EMPTIES {
                let whole_discs = alpha.div_euclid(DISC);
                return self.solver.solve(node.board, node.moves, whole_discs).0 * DISC;
            }
        }
        if depth == 1 && node.moves != 0 {
            return self.frontier(node, beta);
        }
        self.interior(node, alpha, beta, depth)
    }

    /// Searches a later move: first with a null window, to see whether it is better at all.
    #[inline(always)]
    pub fn scout(&mut self, child: &Node<E>, alpha: i32, beta: i32, depth: u32) -> i32 {
        let score = -self.search(child, -alpha - 1, -alpha, depth);
        // Even a score above the window is checked, since it may be a mere forecast.
        if score > alpha && beta - alpha > 1 {
            return -self.search(child, -beta, -alpha, depth);
        }
        score
    }

    /// How far the static estimate and the probe must lie outside the window to prune.
    #[inline(always)]
    pub fn margins(&self, board: Board, depth: u32) -> Option<[Margin; 2]> {
        let empties = board.empties();
        if board.other.count_ones() * WIPE_OUT_SHARE < 64 - empties {
            return None;
        }
        let confidence = if depth < empties {
            *PROBCUT_CONFIDENCE
        } else if empties > self.solved_empties() {
            *ENDGAME_CONFIDENCE[self.is_hurried as usize].get(self.level)?
        } else {
            return None;
        };
        let [estimate, probe] = self.evaluation.misses(empties, depth)?;
        Some([
            estimate.margin(confidence + *ESTIMATE_CAUTION),
            probe.margin(confidence),
        ])
    }

    /// A search of one ply.
    fn frontier(&mut self, node: &Node<E>, beta: i32) -> i32 {
        self.solver.cpu.run(
            #[inline(always)]
            move || {
                let ply = node.board.empties() as usize % 64;
                let first = node.moves & (self.killers[ply] | CORNERS);
                let rest = node.moves ^ first;
                let mut best = -INFINITY;
                for group in [first, rest & !X_SQUARES, rest & X_SQUARES] {
                    for square in Bits(group) {
                        best = best.max(-self.child(node, square).estimate);
                        if best >= beta {
                            self.killers[ply] = 1 << square;
                            return best;
                        }
                    }
                }
                best
            },
        )
    }

    /// A search through the hash table.
    fn interior(&mut self, node: &Node<E>, alpha: i32, beta: i32, depth: u32) -> i32 {
        let cpu = self.solver.cpu;
        cpu.run(
            #[inline(always)]
            move || {
                if node.moves == 0 {
                    return self.pass(node, alpha, beta, depth);
                }
                if self.solver.meter.is_spent() {
                    return 0;
                }
                let empties = node.board.empties();
                let (key, draft) = (key(node.board), self.draft(empties, depth));
                let known = self.table.probe(key);
                let null_window = beta - alpha == 1;
                if null_window {
                    if let Some(bound) = known.answer(alpha, beta, draft) {
                        return bound;
                    }
                }
                let is_solved = null_window && depth == empties && depth <= self.solved_empties();
                let (score, best) = if is_solved {
                    let whole_discs = alpha.div_euclid(DISC);
                    let (discs, best) = self.solver.solve(node.board, node.moves, whole_discs);
                    (discs * DISC, best)
                } else if let Some(bound) = self.shortcut(node, alpha, beta, depth) {
                    return bound;
                } else {
                    self.expand(node, alpha, beta, depth, known.best)
                };
                if !self.solver.meter.stopped {
                    let outcome = Outcome {
                        alpha,
                        beta,
                        score,
                        best,
                        draft,
                    };
                    self.table.store(key, outcome);
                }
                score
            },
        )
    }

    #[cold]
    fn pass(&mut self, node: &Node<E>, alpha: i32, beta: i32, depth: u32) -> i32 {
        let passed = Node::new(self.solver.cpu, self.evaluation, node.board.passed());
        if passed.moves == 0 {
            return node.estimate;
        }
        -self.interior(&passed, -beta, -alpha, depth)
    }

    /// A bound that settles a null window without the full search: from stable discs,
    /// or from a probe that lands far outside it.
    #[inline(always)]
    fn shortcut(&mut self, node: &Node<E>, alpha: i32, beta: i32, depth: u32) -> Option<i32> {
        let empties = node.board.empties();
        if beta - alpha > 1 {
            return None;
        }
        if depth == empties {
            if let Some(discs) = stability_bound(node.board, alpha.div_euclid(DISC)) {
                return Some(discs * DISC);
            }
        }
        let probe = probe_depth(empties, depth);
        if probe == 0 {
            return None;
        }
        let [_, margin] = self.margins(node.board, depth)?;
        // A probe is worth its cost only where the estimate leans well to its side.
        let lean = (margin.below + margin.above) * *PROBE_LEAN / 32;
        let (high, low) = (beta + margin.below, alpha - margin.above);
        if node.estimate >= beta + lean && high < INFINITY {
            let score = self.search(node, high - 1, high, probe);
            if score >= high {
                return Some(score - margin.below);
            }
        }
        if node.estimate <= alpha - lean && low > -INFINITY {
            let score = self.search(node, low, low + 1, probe);
            if score <= low {
                return Some(score + margin.above);
            }
        }
        None
    }

    /// Searches the moves, the table's `hint` first. Returns the score and the best move.
    #[inline(always)]
    fn expand(&mut self, node: &Node<E>, alpha: i32, beta: i32, depth: u32, hint: u8) -> (i32, u8) {
        let mut best = (-INFINITY, NO_SQUARE);
        let hinted = node.moves & 1u64.checked_shl(hint as u32).unwrap_or(0);
        if hinted != 0 {
            let child = self.inner_child(node, hint as usize, depth);
            best = (-self.search(&child, -beta, -alpha, depth - 1), hint);
            if best.0 >= beta {
                return best;
            }
        }
        let mut children = Children::new();
        let moves = node.moves ^ hinted;
        if let Some(refutation) = self.order(node, moves, (alpha, beta), depth, &mut children) {
            return refutation;
        }
        let may_reduce = (depth < node.board.empties() || self.is_hurried)
            && self.margins(node.board, depth).is_some();
        let (mut tried, mut first_rank) = (hinted.count_ones(), i32::MAX);
        while let Some((child, rank)) = children.take_next() {
            let floor = alpha.max(best.0);
            first_rank = first_rank.min(rank);
            let gaps = [rank - first_rank, floor + child.estimate];
            let reduced = reduced_depth(depth - 1, tried, gaps, beta - alpha > 1);
            tried += 1;
            if may_reduce && tried > 1 && reduced < depth - 1 {
                let score = -self.search(child, -floor - 1, -floor, reduced);
                if score <= floor {
                    best.0 = best.0.max(score);
                    continue;
                }
            }
            let score = if best.1 == NO_SQUARE {
                -self.search(child, -beta, -floor, depth - 1)
            } else {
                self.scout(child, floor, beta, depth - 1)
            };
            if score > best.0 {
                best = (score, child.square);
                if score >= beta {
                    break;
                }
            }
        }
        best
    }
}

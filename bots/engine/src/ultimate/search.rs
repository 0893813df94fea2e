//! Principal-variation search.
//!
//! A position's moves are all glanced at first: the evaluation of each orders them, and
//! decides which are searched less deeply or not at all. A move that is cut short keeps its
//! estimate, so a win or a loss is always a proof.

use super::board::Board;
use super::model::Model;
use super::network::{Network, Node, Views};
use crate::bits::Bits;
use crate::clock::{Budget, Meter};
use crate::cpu::{avx2, Portable};
use crate::deepening::{deepen, Finding, Root};
use crate::deps::ArrayVec;
use crate::neurons::Weigher;
use crate::scores::{is_proven, lateness, Window, WIN};
use crate::table::Table;

/// A move whose estimate is below alpha by this much is not searched.
const FUTILE: i32 = 30;
const FUTILE_PER_PLY: i32 = 45;
/// A move whose estimate is above beta by this much is taken on trust.
const TRUSTED: i32 = 40;
const TRUSTED_PER_PLY: i32 = 70;
/// Reductions are counted in these parts of a ply.
const PLY: i32 = 1024;
/// The reduction for each 16 of lateness, and for each point that an estimate is under the best.
const PER_LATENESS: i32 = 28;
const PER_GAP: i32 = 8;
const PREFETCH: i32 = 1;
const BASE_REDUCTION: i32 = 0;

/// The search, and what it keeps from one move to the next.
pub struct Searcher<'a> {
    network: Network<'a>,
    pub(super) table: Table,
    pub(super) meter: Meter,
    /// When on, every line is followed to the end of the game.
    pub(super) exhaustive: bool,
}

/// A move that has been glanced at.
#[derive(Clone, Copy)]
struct Candidate {
    cell: usize,
    /// For the side that makes the move.
    estimate: i32,
}

struct Top<'a, 'b, C>(&'a mut Searcher<'b>, C, Node);

impl<C: Weigher> Root for Top<'_, '_, C> {
    fn meter(&mut self) -> &mut Meter {
        &mut self.0.meter
    }

    fn scout(&mut self, cell: usize, rank: u32, depth: i32, window: Window) -> i32 {
        let Self(searcher, cpu, node) = self;
        cpu.run(
            #[inline(always)]
            || {
                let rest = searcher.network.lift(node, cell / 9);
                let estimate = searcher.glance(*cpu, &node.board, &rest, cell / 9, cell % 9);
                let reduction = (rank > 0).then(|| reduction(rank, depth, 0));
                searcher.scout(
                    *cpu,
                    node,
                    Candidate { cell, estimate },
                    depth,
                    reduction,
                    window,
                )
            },
        )
    }
}

impl<'a> Searcher<'a> {
    /// A searcher whose table has `2^table_bits` entries of 8 bytes.
    pub fn new(model: &'a Model, table_bits: u32) -> Self {
        Self {
            network: Network::new(model),
            table: Table::new(table_bits),
            meter: Meter::new(Budget::UNLIMITED),
            exhaustive: false,
        }
    }

    /// Starts again with an empty table.
    #[cfg(feature = "tools")]
    pub fn forget(&mut self, table_bits: u32) {
        self.table = Table::new(table_bits);
    }

    /// Chooses among legal `moves`, of which there must be one.
    pub fn search(&mut self, board: Board, moves: &[u8], budget: Budget) -> Finding {
        self.meter = Meter::new(budget);
        let cells: Vec<usize> = moves.iter().map(|&cell| cell as usize).collect();
        let node = self.network.node(board);
        match avx2() {
            Some(cpu) => deepen(&mut Top(self, cpu, node), &cells),
            None => deepen(&mut Top(self, Portable, node), &cells),
        }
    }

    /// The exact value of an unfinished position, as the sign of the score.
    #[cfg(feature = "tools")]
    pub(super) fn solve(model: &'a Model, table_bits: u32, board: Board) -> Finding {
        fn exhaust(root: &mut impl Root, board: Board) -> Finding {
            let (mut best, mut score) = (0, -WIN);
            for cell in board.moves() {
                let value = root.scout(cell as usize, 0, 1, Window(score.max(-1), 1));
                if value > score {
                    (best, score) = (cell as usize, value);
                }
                if score > 0 {
                    break;
                }
            }
            let (depth, nodes) = (0, root.meter().nodes);
            Finding {
                best,
                score,
                depth,
                nodes,
            }
        }
        let mut searcher = Self::new(model, table_bits);
        searcher.exhaustive = true;
        let node = searcher.network.node(board);
        match avx2() {
            Some(cpu) => exhaust(&mut Top(&mut searcher, cpu, node), board),
            None => exhaust(&mut Top(&mut searcher, Portable, node), board),
        }
    }

    /// A move's score for the side that makes it, without search.
    #[inline(always)]
    fn glance(
        &mut self,
        cpu: impl Weigher,
        board: &Board,
        rest: &Views,
        small: usize,
        square: usize,
    ) -> i32 {
        self.meter.nodes += 1;
        let step @ (_, next) = board.step(small, square);
        if next.open == 0 {
            -next.result() * (WIN - next.plies())
        } else if next.can_make_line() {
            next.plies() + 1 - WIN
        } else {
            -self
                .network
                .estimate(cpu, rest, &board.summary, small, step)
        }
    }

    /// Searches a move, with `depth` plies to follow. One that has a reduction is searched
    /// in full only if cheaper searches find it above alpha.
    #[inline(always)]
    fn scout(
        &mut self,
        cpu: impl Weigher,
        parent: &Node,
        Candidate { cell, estimate }: Candidate,
        depth: i32,
        reduction: Option<i32>,
        Window(alpha, beta): Window,
    ) -> i32 {
        let mut ceiling = if reduction.is_none() { beta } else { alpha + 1 };
        let mut reduction = reduction.unwrap_or(0);
        loop {
            let window = Window(alpha, ceiling);
            let score = match self.is_settled(estimate, depth - reduction, window) {
                true => estimate,
                false => -cpu.run(
                    #[inline(always)]
                    || self.visit(cpu, parent, cell, depth - reduction, window.reversed()),
                ),
            };
            if score > alpha && reduction > 0 {
                reduction = 0;
            } else if score >= ceiling && score < beta {
                ceiling = beta;
            } else {
                return score;
            }
        }
    }

    /// Whether a move's estimate can stand for a search of it.
    #[inline(always)]
    fn is_settled(&self, estimate: i32, depth: i32, Window(alpha, beta): Window) -> bool {
        let futile = estimate + FUTILE + FUTILE_PER_PLY * depth <= alpha;
        let trusted = estimate - TRUSTED - TRUSTED_PER_PLY * depth >= beta;
        let far = beta - alpha == 1 && !is_proven(alpha) && (futile || trusted);
        is_proven(estimate) || !self.exhaustive && (depth <= 0 || far)
    }

    /// The score of the position after a move, for the side that is then to move.
    #[inline(always)]
    fn visit(
        &mut self,
        cpu: impl Weigher,
        parent: &Node,
        cell: usize,
        depth: i32,
        window: Window,
    ) -> i32 {
        let node = self.network.child(parent, cell);
        let board = &node.board;
        if board.is_over() {
            return 0;
        }
        if PREFETCH > 0 && board.summary.target() < 9 {
            self.network.prefetch(cpu, board, board.summary.target());
        }
        let tabled = depth > 1 || self.exhaustive;
        let key = if tabled { board.key() } else { 0 };
        let mut hint = usize::MAX;
        if tabled {
            if self.meter.is_spent() {
                return window.0;
            }
            if let Some(entry) = self.table.probe(key) {
                if let Some(score) = entry.answer(depth, window) {
                    return score;
                }
                hint = entry.best as usize;
            }
        }
        let (mut candidates, mut top) = (ArrayVec::<i32, 81>::new(), -WIN);
        let enough = if tabled { WIN } else { window.1 };
        for small in Bits(board.summary.playable() as u64) {
            let rest = self.network.lift(&node, small);
            for square in Bits(board.marks[small].empty() as u64) {
                let estimate = self.glance(cpu, board, &rest, small, square);
                if estimate >= enough {
                    return estimate;
                }
                top = top.max(estimate);
                let cell = 9 * small + square;
                if estimate > LOST {
                    candidates
                        .push((((cell == hint) as i32) << 24) + (estimate << 8) + cell as i32);
                }
            }
        }
        if !tabled || is_proven(top) {
            return top;
        }
        let (score, best) = self.try_moves(cpu, &node, &mut candidates, top, depth, window);
        if !self.meter.stopped {
            self.table.store(key, depth, window, score, best);
        }
        score
    }

    /// The best score among a position's moves, and the move to try first next time.
    #[inline(always)]
    fn try_moves(
        &mut self,
        cpu: impl Weigher,
        node: &Node,
        candidates: &mut [i32],
        top: i32,
        depth: i32,
        mut window: Window,
    ) -> (i32, usize) {
        // A forced move costs no depth.
        let depth = depth - (candidates.len() > 1 && !self.exhaustive) as i32;
        let (mut best_score, mut best) = (-WIN, 0);
        for rank in 0..candidates.len() {
            let mut first = candidates[rank];
            for other in &mut candidates[rank + 1..] {
                (first, *other) = (first.max(*other), first.min(*other));
            }
            let (cell, estimate) = (first as u8 as usize, (first >> 8) as i16 as i32);
            let reduction = (rank > 0).then(|| match self.exhaustive {
                true => 0,
                false => reduction(rank as u32, depth, top - estimate),
            });
            let candidate = Candidate { cell, estimate };
            let score = self.scout(cpu, node, candidate, depth, reduction, window);
            if score >= window.1 {
                return (score, cell);
            }
            if score > window.0 || rank == 0 {
                (window.0, best) = (window.0.max(score), cell);
            }
            best_score = best_score.max(score);
        }
        (best_score, best)
    }
}

const LOST: i32 = crate::scores::LONGEST_GAME - WIN - 1;

/// The plies that a later move loses, when its estimate is `gap` under the best.
#[inline(always)]
fn reduction(rank: u32, depth: i32, gap: i32) -> i32 {
    ((BASE_REDUCTION + lateness(rank, depth) * PER_LATENESS / 16 + gap * PER_GAP) / PLY).max(0)
}

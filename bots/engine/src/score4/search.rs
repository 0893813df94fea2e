//! Principal-variation search.
//!
//! No move is skipped while all the others lose, so a win or a loss is always a proof.

use super::board::{image, PEG};
use super::forcing::{Choice, Survey};
use super::network::{Network, Node};
use super::ordering::{Context, History, Ranking};
use super::parameters::*;
use super::proof_numbers::{Frontier, NARROW_EMPTIES};
use super::proofs::Proofs;
use super::sequences::forced_win;
use super::survey::Surveyor;
use crate::search::clock::{Budget, Meter};
use crate::search::scores::{is_proven, late_move_factor, Window, WIN};
use crate::search::transpositions::{Entry, Table};

/// Up to this many beads, a position shares its entry with its mirror images.
const SYMMETRIC_BEADS: u32 = 6;
/// Shallower searches cost less than the cache miss of a look in the table.
const TABLED_DEPTH: i32 = 2;

/// The search, and what it keeps from one move to the next.
pub struct Searcher<'a> {
    pub(super) network: &'a Network,
    pub(super) table: Table,
    pub(super) history: History,
    pub(super) proofs: Proofs,
    pub(super) frontier: Frontier,
    /// Tests lower it, so that proof numbers meet positions that a full search can check.
    pub(super) narrow_empties: i32,
    pub(super) meter: Meter,
    /// When off, every move is searched to exactly the depth, and then only blocks are made.
    pub selective: bool,
}

/// A position in which the side to move has a choice.
pub struct Choices<'a> {
    pub node: &'a Node,
    pub context: Context<'a>,
    /// The cells that do not lose at once.
    pub cells: u64,
    /// The cells that threaten to win.
    forcing: u64,
}

impl<'a> Choices<'a> {
    /// `last` is the cell that led to the position.
    #[inline(always)]
    pub fn new(node: &'a Node, survey: &'a Survey, cells: u64, last: usize) -> Self {
        let (seat, marks) = (node.cube.board.seat(), &survey.marks);
        Self {
            node,
            context: Context { seat, marks, last },
            cells,
            forcing: survey.forcing,
        }
    }
}

impl<'a> Searcher<'a> {
    /// A searcher whose table has `2^table_bits` entries of 8 bytes, with as many chains of proofs.
    pub fn new(network: &'a Network, table_bits: u32) -> Self {
        Self {
            network,
            table: Table::new(table_bits),
            history: History::new(),
            proofs: Proofs::new(table_bits),
            frontier: Frontier::new(),
            narrow_empties: NARROW_EMPTIES,
            meter: Meter::new(Budget::UNLIMITED),
            selective: true,
        }
    }

    /// The score of filling `cell`, which must not make four, with `depth` plies to follow.
    /// The window and the score are those of the side that fills it.
    #[inline(always)]
    pub(super) fn try_cell(
        &mut self,
        cpu: impl Surveyor,
        node: &Node,
        cell: usize,
        depth: i32,
        window: Window,
    ) -> i32 {
        -cpu.run(
            #[inline(always)]
            || self.visit(cpu, node, cell, depth, window.reversed()),
        )
    }

    #[inline(always)]
    fn visit(
        &mut self,
        cpu: impl Surveyor,
        parent: &Node,
        last: usize,
        depth: i32,
        window: Window,
    ) -> i32 {
        self.meter.nodes += 1;
        let survey = parent.cube.with(last).look(cpu);
        match survey.choice {
            Choice::Decided(score) => return score,
            Choice::Free(_) if survey.unstoppable != 0 && self.selective => {
                return WIN - parent.cube.board.count() as i32 - 4;
            }
            _ => {}
        }
        let node = self.network.child(parent, last);
        if depth >= TABLED_DEPTH {
            self.table.prefetch(cpu, node.key);
        }
        let cells = match survey.choice {
            Choice::Block(cell) => return self.block(cpu, &node, cell, depth, window),
            choice => choice.free_cells(),
        };
        let estimate = self.network.estimate(cpu, &node, &survey.marks);
        if depth <= 0 || self.may_prune(window) && is_trusted(estimate, depth, window) {
            let forcing = survey.forcing & cells;
            let matters = estimate < window.1 && estimate + *FORCING_MARGIN > window.0;
            if forcing != 0 && matters && self.selective {
                return forced_win(cpu, &node.cube, forcing, 0, *FORCING_THREATS)
                    .unwrap_or(estimate);
            }
            return estimate;
        }
        self.expand(
            cpu,
            &Choices::new(&node, &survey, cells, last),
            depth,
            window,
        )
    }

    /// A forced move costs no depth.
    fn block(
        &mut self,
        cpu: impl Surveyor,
        node: &Node,
        cell: usize,
        depth: i32,
        window: Window,
    ) -> i32 {
        self.try_cell(cpu, node, cell, depth - !self.selective as i32, window)
    }

    #[inline(always)]
    fn may_prune(&self, Window(alpha, beta): Window) -> bool {
        self.selective && beta - alpha == 1
    }

    /// The key under which a position is stored, and the symmetry that leads to it.
    #[inline(always)]
    fn filing(&self, node: &Node) -> (u64, usize) {
        let board = node.cube.board;
        if board.count() > SYMMETRIC_BEADS {
            return (node.key, 0);
        }
        let keys = (0..8).map(|symmetry| (self.network.key(board, symmetry), symmetry));
        keys.min().unwrap_or_default()
    }

    /// The forced block, or else the best cell that the table holds for a position.
    pub(super) fn remembered(&self, board: super::board::Board) -> Option<usize> {
        if let Choice::Block(cell) = Choice::on(board) {
            return Some(cell);
        }
        let (key, symmetry) = self.filing(&self.network.node(board));
        crate::support::bits::Bits(hinted(self.table.probe(key), symmetry) & board.playable())
            .next()
    }

    /// Answers from the table, or searches the moves and fills it in.
    fn expand(&mut self, cpu: impl Surveyor, choices: &Choices, depth: i32, window: Window) -> i32 {
        cpu.run(
            #[inline(always)]
            || {
                let alpha = window.0;
                let soonest_win = WIN - choices.node.cube.board.count() as i32 - 3;
                if self.meter.is_spent() || soonest_win <= alpha {
                    return alpha;
                }
                let ((key, symmetry), tabled) = (self.filing(choices.node), depth >= TABLED_DEPTH);
                let entry = if tabled { self.table.probe(key) } else { None };
                if let Some(score) = entry.and_then(|entry| entry.answer(depth, window)) {
                    return score;
                }
                let hint = hinted(entry, symmetry) & choices.cells;
                let (score, best) = self.try_cells(cpu, choices, hint, depth, window);
                if tabled && !self.meter.stopped {
                    let peg = image(best % 16, symmetry);
                    self.table.store(key, depth, window, score, peg);
                }
                score
            },
        )
    }

    /// The best score among a position's moves, and the cell to try first next time.
    /// `hint` is the cell to try first now, if any, as a mask.
    #[inline(always)]
    pub(super) fn try_cells(
        &mut self,
        cpu: impl Surveyor,
        choices: &Choices,
        hint: u64,
        depth: i32,
        mut window: Window,
    ) -> (i32, usize) {
        let patience = match self.may_prune(window) {
            true => (*LATE_MOVE_COUNT + depth * depth) as u32,
            false => u32::MAX,
        };
        let (mut best_score, mut best) = (-WIN, 0);
        let (mut ranking, mut left, mut tried) = (Ranking::EMPTY, choices.cells, 0u64);
        loop {
            let rank = tried.count_ones();
            let impatient = rank >= patience && !is_proven(best_score);
            let wanted = left & if impatient { choices.forcing } else { left };
            if wanted == 0 {
                return (best_score, best);
            }
            let cell = if left & hint != 0 {
                hint.trailing_zeros() as usize
            } else {
                if tried == hint {
                    ranking = self.history.rank(choices.context, left);
                }
                ranking.take()
            };
            left ^= 1 << cell;
            if (wanted >> cell) & 1 == 0 {
                continue;
            }
            tried |= 1 << cell;
            let leniency = ((choices.forcing >> cell) & 1) as u32 * *FORCING_LENIENCY as u32;
            let place = rank.saturating_sub(leniency).max(rank.min(1));
            let score = self.scout(cpu, choices.node, cell, place, depth - 1, window);
            if score >= window.1 {
                self.history.learn(choices.context, cell, tried, depth);
                return (score, cell);
            }
            if score > window.0 || rank == 0 {
                (window.0, best) = (window.0.max(score), cell);
            }
            best_score = best_score.max(score);
        }
    }

    /// Searches a move in full only if it is the first, or cheaper searches find it above alpha.
    #[inline(always)]
    pub(super) fn scout(
        &mut self,
        cpu: impl Surveyor,
        node: &Node,
        cell: usize,
        rank: u32,
        depth: i32,
        window: Window,
    ) -> i32 {
        let Window(alpha, beta) = window;
        let mut reduction = self.selective as i32 * late_move_factor(rank, depth) / *LMR_DIVISOR;
        let mut ceiling = if rank == 0 { beta } else { alpha + 1 };
        loop {
            let score = self.try_cell(cpu, node, cell, depth - reduction, Window(alpha, ceiling));
            if score > alpha && reduction > 0 {
                reduction = 0;
            } else if score >= ceiling && score < beta {
                ceiling = beta;
            } else {
                return score;
            }
        }
    }
}

/// Whether an estimate is so far from a null window that no search is needed.
#[inline(always)]
fn is_trusted(estimate: i32, depth: i32, Window(alpha, beta): Window) -> bool {
    let above = depth <= *REVERSE_FUTILITY_DEPTH
        && estimate - *REVERSE_FUTILITY - *REVERSE_FUTILITY_PER_PLY * depth >= beta;
    let below = depth <= *RAZORING_DEPTH && estimate + *RAZORING * depth * depth < alpha;
    (above || below) && !is_proven(beta) && !is_proven(alpha)
}

/// The cells of the entry's best peg.
#[inline(always)]
fn hinted(entry: Option<Entry>, symmetry: usize) -> u64 {
    const INVERSES: [usize; 8] = [0, 1, 2, 3, 4, 6, 5, 7];
    entry.map_or(0, |entry| {
        PEG << image(entry.best as usize % 16, INVERSES[symmetry % 8])
    })
}

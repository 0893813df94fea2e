//! The root of the search: iterative deepening in narrow windows.

use super::board::{has_four, image, Board};
use super::forcing::{is_proven, WIN};
use super::network::Node;
use super::search::{Searcher, Window};
use super::survey::Surveyor;
use crate::bits::Bits;
use crate::clock::{Budget, Meter};
use crate::cpu::{avx2, Portable};

/// How far from the last score the first window reaches.
const ASPIRATION: i32 = 40;
/// The plies that are searched after a proof, in case there is a shorter one.
const PLIES_AFTER_PROOF: u32 = 2;

/// What a search found.
#[derive(Clone, Copy)]
pub struct Finding {
    /// The cell to fill.
    pub best: usize,
    /// For the side to move.
    pub score: i32,
    /// The deepest search that was finished.
    pub depth: u32,
    /// Moves made in the search.
    pub nodes: u64,
}

impl Searcher<'_> {
    /// Chooses among playable `cells`, of which there must be one.
    pub fn search(&mut self, board: Board, cells: u64, budget: Budget) -> Finding {
        self.meter = Meter::new(budget);
        if let Some(best) = winning_cell(board, cells) {
            return Finding {
                best,
                score: WIN - board.count() as i32 - 1,
                depth: 1,
                nodes: 1,
            };
        }
        let (node, cells) = (self.network.node(board), distinct(board, cells));
        match avx2() {
            Some(cpu) => self.deepen(cpu, &node, cells),
            None => self.deepen(Portable, &node, cells),
        }
    }

    fn deepen(&mut self, cpu: impl Surveyor, node: &Node, mut cells: Vec<usize>) -> Finding {
        // The first ply takes no notice of the budget, so the move is never a blunder.
        let mut scores = [0; 64];
        for &cell in &cells {
            scores[cell] = self.try_cell(cpu, node, cell, 0, Window::FULL);
        }
        cells.sort_by_key(|&cell| -scores[cell]);
        let (mut best, mut score, mut depth) = (cells[0], scores[cells[0]], 1);
        let mut last_depth = self.meter.budget.depth.min(63);
        while depth < last_depth && !self.meter.is_spent() {
            let deeper = self.aspire(cpu, node, &mut cells, depth as i32, score);
            // A selective search can miss what it proved before.
            if is_proven(score) && (!is_proven(deeper) || score > deeper.max(0)) {
                break;
            }
            (best, score) = (cells[0], deeper);
            depth += !self.meter.stopped as u32;
            if is_proven(score) {
                last_depth = last_depth.min(depth + PLIES_AFTER_PROOF);
            }
        }
        Finding {
            best,
            score,
            depth,
            nodes: self.meter.nodes,
        }
    }

    /// Puts the best cell first and returns its score, or else the best guess at it when
    /// the budget ran out. `depth` plies follow each move.
    fn aspire(
        &mut self,
        cpu: impl Surveyor,
        node: &Node,
        cells: &mut [usize],
        depth: i32,
        mut guess: i32,
    ) -> i32 {
        let mut reach = ASPIRATION;
        loop {
            let (floor, ceiling) = ((guess - reach).max(-WIN), (guess + reach).min(WIN));
            let mut best = -WIN;
            for index in 0..cells.len() {
                let window = Window(best.max(floor), ceiling);
                // Root moves are reduced little: one that is missed here is missed for good.
                let rank = index.min(2) as u32;
                let score = self.scout(cpu, node, cells[index], rank, depth, window);
                if self.meter.stopped {
                    // A loss is a proof only when every move has been seen.
                    let sound = best > floor && (best > 0 || !is_proven(best));
                    return if sound { best } else { guess };
                }
                if score > window.0 {
                    cells[..=index].rotate_right(1);
                }
                best = best.max(score);
                if best >= ceiling {
                    break;
                }
            }
            if floor < best && best < ceiling {
                return best;
            }
            (guess, reach) = (best, reach * 3);
        }
    }
}

/// One of the cells that gives the side to move four, if any does.
pub fn winning_cell(board: Board, cells: u64) -> Option<usize> {
    Bits(cells).find(|cell| has_four(board.0[board.seat()] | (1 << cell)))
}

/// The cells, less those that mirror another on a symmetric board.
pub fn distinct(board: Board, mut cells: u64) -> Vec<usize> {
    for symmetry in (1..8).filter(|&symmetry| board.image(symmetry) == board) {
        for cell in Bits(cells) {
            let twin = image(cell, symmetry);
            if twin < cell && (cells >> twin) & 1 == 1 {
                cells ^= 1 << cell;
            }
        }
    }
    Bits(cells).collect()
}

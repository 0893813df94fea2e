//! The root of the search.

use super::board::{has_four, image, Board};
use super::network::Node;
use super::search::Searcher;
use super::survey::Surveyor;
use crate::search::clock::{Budget, Meter};
use crate::search::deepening::{deepen, Finding, Root};
use crate::search::scores::{Window, WIN};
use crate::support::bits::Bits;
use crate::support::cpu::{simd, Portable};

struct RootNode<'a, 'b, C>(&'a mut Searcher<'b>, C, Node);

impl<C: Surveyor> Root for RootNode<'_, '_, C> {
    fn meter(&mut self) -> &mut Meter {
        &mut self.0.meter
    }

    fn scout(&mut self, cell: usize, rank: u32, depth: i32, window: Window) -> i32 {
        let Self(searcher, cpu, node) = self;
        searcher.scout(*cpu, node, cell, rank, depth, window)
    }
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
        match simd() {
            Some(cpu) => deepen(&mut RootNode(self, cpu, node), &cells),
            None => deepen(&mut RootNode(self, Portable, node), &cells),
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

//! The root of the search, with or without a limit on its depth.

use super::board::Board;
use super::network::Node;
use super::search::{Candidate, Searcher};
use super::selectivity::reduction;
use crate::clock::{Budget, Meter};
use crate::cpu::{avx2, Portable};
use crate::deepening::{deepen, Finding, Root};
use crate::game::Move;
use crate::neurons::Weigher;
use crate::scores::Window;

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
                let reduction = (rank > 0).then(|| reduction(rank, depth, 0, 0));
                let candidate = Candidate::new(cell, estimate, false);
                searcher.scout(*cpu, node, candidate, depth, reduction, window)
            },
        )
    }
}

impl Searcher<'_> {
    /// Chooses among legal `moves`, of which there must be one.
    pub fn search(&mut self, board: Board, moves: &[Move], budget: Budget) -> Finding {
        self.meter = Meter::new(budget);
        let cells: Vec<usize> = moves.iter().map(|&cell| cell as usize).collect();
        let node = self.network.node(board);
        match avx2() {
            Some(cpu) => deepen(&mut Top(self, cpu, node), &cells),
            None => deepen(&mut Top(self, Portable, node), &cells),
        }
    }

    /// The exact value of an unfinished position, as the sign of the score. The searcher must
    /// be new: the table of a selective search holds scores that are not exact.
    #[cfg(feature = "tools")]
    pub(super) fn solve(mut self, board: Board) -> Finding {
        self.exhaustive = true;
        let node = self.network.node(board);
        match avx2() {
            Some(cpu) => exhaust(&mut Top(&mut self, cpu, node), &board.moves()),
            None => exhaust(&mut Top(&mut self, Portable, node), &board.moves()),
        }
    }
}

#[cfg(feature = "tools")]
fn exhaust(root: &mut impl Root, moves: &[Move]) -> Finding {
    let (mut best, mut score) = (moves[0] as usize, -1);
    for cell in moves.iter().map(|&cell| cell as usize) {
        let value = root.scout(cell, 0, 1, Window(score, 1));
        if value > score {
            (best, score) = (cell, value);
        }
        if score > 0 {
            break;
        }
    }
    Finding {
        best,
        score,
        depth: 0,
        nodes: root.meter().nodes,
    }
}

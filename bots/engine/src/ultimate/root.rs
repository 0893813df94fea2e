//! The root of the search, with or without a limit on its depth.

use super::board::Board;
use super::network::Node;
use super::search::{fatal_score, Candidate, Searcher};
use super::selectivity::reduction;
use crate::nnue::gates::Gates;
use crate::rules::game::Move;
use crate::search::clock::{Budget, Meter};
use crate::search::deepening::{deepen, Finding, Root};
use crate::search::scores::Window;
use crate::support::cpu::{simd, Portable};

struct RootNode<'a, 'b, C>(&'a mut Searcher<'b>, C, Node);

impl<C: Gates> Root for RootNode<'_, '_, C> {
    fn meter(&mut self) -> &mut Meter {
        &mut self.0.meter
    }

    fn scout(&mut self, cell: usize, rank: u32, depth: i32, window: Window) -> i32 {
        let Self(searcher, cpu, node) = self;
        cpu.run(
            #[inline(always)]
            || {
                // A move that gets no estimate lets the opponent make a line.
                let mut estimate = fatal_score(&node.board.summary);
                searcher.estimate_moves(*cpu, node, cell / 9, |other, score| {
                    if other == cell {
                        estimate = score;
                    }
                });
                let reduction = (rank > 0).then(|| reduction(rank, depth, 0, 0));
                let candidate = Candidate::new(cell, estimate);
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
        match simd() {
            Some(cpu) => deepen(&mut RootNode(self, cpu, node), &cells),
            None => deepen(&mut RootNode(self, Portable, node), &cells),
        }
    }

    /// The exact value of an unfinished position, as the sign of the score. The searcher must
    /// be new: the table of a selective search holds scores that are not exact.
    pub(super) fn solve(mut self, board: Board) -> Finding {
        self.exhaustive = true;
        let node = self.network.node(board);
        match simd() {
            Some(cpu) => exhaust(&mut RootNode(&mut self, cpu, node), &board.moves()),
            None => exhaust(&mut RootNode(&mut self, Portable, node), &board.moves()),
        }
    }
}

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

#[cfg(test)]
mod tests {
    use super::super::network::committed_model;
    use super::*;
    use crate::search::scores::is_proven;
    use crate::support::random::Rng;

    /// Alpha-beta over the rules alone.
    fn value(board: Board, mut alpha: i32, beta: i32) -> i32 {
        if board.is_over() {
            return board.summary.result();
        }
        for cell in board.moves() {
            alpha = alpha.max(-value(board.after(cell as usize), -beta, -alpha));
            if alpha >= beta {
                break;
            }
        }
        alpha
    }

    #[test]
    fn the_solver_and_the_proofs_of_a_short_search_agree_with_plain_alpha_beta() {
        let (mut rng, mut seen, mut proofs) = (Rng::new(4), [0; 3], 0);
        let mut selective = Searcher::new(committed_model(), 10);
        for _ in 0..150 {
            let mut board = Board::EMPTY;
            let open_cells = |board: &Board| board.marks.map(|marks| marks.empty().count_ones());
            while !board.is_over() && open_cells(&board).iter().sum::<u32>() > 18 {
                board = board.after(rng.pick(&board.moves()) as usize);
            }
            if board.is_over() {
                continue;
            }
            let expected = value(board, -1, 1);
            seen[(expected + 1) as usize] += 1;
            let solved = Searcher::new(committed_model(), 10).solve(board);
            assert_eq!(solved.score.signum(), expected);
            assert_eq!(-value(board.after(solved.best), -1, 1), expected);
            let found = selective.search(board, &board.moves(), Budget::of_nodes(3000));
            if is_proven(found.score) {
                proofs += 1;
                assert_eq!(found.score.signum(), expected);
                assert_eq!(-value(board.after(found.best), -1, 1), expected);
            }
        }
        assert!(
            seen.iter().all(|&count| count > 3) && proofs > 30,
            "{seen:?} {proofs}"
        );
    }
}

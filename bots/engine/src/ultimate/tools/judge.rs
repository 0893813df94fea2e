//! The search and the solver as a judge of played moves.

use super::cells_left;
use crate::rules::game::Move;
use crate::search::clock::{Budget, Meter};
use crate::tools::review::{assess_in_points, Assessment, Effort, Judge, Prover, Scale};
use crate::ultimate::network::committed_model;
use crate::ultimate::rules::Ultimate;
use crate::ultimate::search::Searcher;

const TABLE_BITS: u32 = 20;

/// Judges moves of Ultimate tic-tac-toe, in points.
pub struct UltimateJudge(Searcher<'static>);

impl Default for UltimateJudge {
    fn default() -> Self {
        Self(Searcher::new(committed_model(), TABLE_BITS))
    }
}

impl Judge for UltimateJudge {
    type Position = Ultimate;
    const SCALE: Scale = Scale::of_points(24, [63, 36]);

    fn moves_left(position: &Ultimate) -> u32 {
        cells_left(&position.board)
    }

    fn assess(&mut self, position: &Ultimate, moves: &[Move], effort: Effort) -> Assessment {
        assess_in_points(self, position, moves, effort)
    }
}

impl Prover for UltimateJudge {
    fn search(&mut self, position: &Ultimate, moves: &[Move], budget: Budget) -> (Move, i32, u32) {
        let found = self.0.search(position.board, moves, budget);
        (found.best as Move, found.score, found.depth)
    }

    fn solve(&mut self, position: &Ultimate, budget: Budget) -> Option<(Move, i32)> {
        let table_bits = Self::moves_left(position).min(TABLE_BITS);
        let mut solver = Searcher::new(committed_model(), table_bits);
        solver.meter = Meter::new(budget);
        let found = solver.solve(position.board);
        let is_finished = found.nodes < budget.nodes && !budget.is_late();
        is_finished.then_some((found.best as Move, found.score.signum()))
    }
}

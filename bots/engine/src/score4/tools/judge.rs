//! The search and the solver as a judge of played moves.

use crate::rules::game::Move;
use crate::score4::network::Network;
use crate::score4::rules::Score4;
use crate::score4::search::Searcher;
use crate::search::clock::Budget;
use crate::tools::review::{assess_in_points, Assessment, Effort, Judge, Prover, Scale};

const TABLE_BITS: u32 = 20;

/// Judges Score Four moves, in points.
pub struct Score4Judge(Searcher<'static>);

impl Default for Score4Judge {
    fn default() -> Self {
        Self(Searcher::new(Network::committed(), TABLE_BITS))
    }
}

impl Judge for Score4Judge {
    type Position = Score4;
    const SCALE: Scale = Scale::of_points(24, [52, 34]);

    fn moves_left(position: &Score4) -> u32 {
        64 - position.board().count()
    }

    fn assess(&mut self, position: &Score4, moves: &[Move], effort: Effort) -> Assessment {
        assess_in_points(self, position, moves, effort)
    }
}

impl Prover for Score4Judge {
    fn search(&mut self, position: &Score4, pegs: &[Move], budget: Budget) -> (Move, i32, u32) {
        let board = position.board();
        let cells = pegs
            .iter()
            .fold(0, |cells, &peg| cells | (1 << board.landing(peg)));
        let found = self.0.search(board, cells, budget);
        (found.best as Move % 16, found.score, found.depth)
    }

    fn solve(&mut self, position: &Score4, budget: Budget) -> Option<(Move, i32)> {
        let found = self.0.solve(position.board(), budget)?;
        Some((found.best as Move % 16, found.score))
    }
}

//! Minimax as a judge of played moves.

use crate::rules::game::Move;
use crate::tictactoe::rules::Grid;
use crate::tictactoe::search::Minimax;
use crate::tools::review::{Assessment, Effort, Judge, Scale};

/// Judges tic-tac-toe moves, in points. It is always exact.
#[derive(Default)]
pub struct GridJudge(Minimax);

impl Judge for GridJudge {
    type Position = Grid;
    const SCALE: Scale = Scale::of_points(9, [7, 4]);

    fn moves_left(grid: &Grid) -> u32 {
        grid.empty_count()
    }

    fn assess(&mut self, grid: &Grid, moves: &[Move], _: Effort) -> Assessment {
        let best = self.0.choose(grid, moves)[0];
        Assessment {
            best,
            value: self.0.value_of(grid, best).signum() as f32,
            exact: true,
            depth: grid.empty_count(),
        }
    }
}

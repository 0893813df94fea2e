//! What no bundle has: the local commands, a judge of played moves, and the levels' heuristic.

mod heuristic;
pub mod judge;

use super::player::Player;
use super::rules::Grid;
use super::search::Minimax;
use crate::program::input::coordinates;
use crate::rules::game::Position;
use crate::search::clock::Budget;
use crate::tools::analysis::Analysis;
use crate::tools::commands::{Solution, Tools};
use crate::tools::move_scores::value_name;
use crate::tools::weights_file::Shape;

impl Tools for Player {
    const ABOUT: &'static str = "A perfect tic-tac-toe bot, for CodinGame's 3x3 league.";
    const EXAMPLES: &'static str = "\
A position is `start`, a move list (`b2 a1`; a1 is top left), or 9 cells along
the rows (`XXO..OX..`). X moves first. The search is always exact, so the depth
and node limits change nothing.

Examples:
  echo 'b2 a1' | tictactoe-bot
  echo OXX.O..X. | tictactoe-bot analyze
  tictactoe-bot perft 9";
    const WEIGHTS: Option<Shape> = None;

    fn is_contest_opening(line: &str) -> bool {
        coordinates(line).is_some()
    }

    fn solve(&mut self, grid: &Grid) -> Solution {
        let mut minimax = Minimax::default();
        Solution {
            best: minimax.choose(grid, &grid.legal_moves()).first().copied(),
            value: value_name(minimax.value(grid)).into(),
            nodes: minimax.nodes,
        }
    }

    fn analyze(&mut self, grid: &Grid, _: Budget) -> Analysis {
        let mut minimax = Minimax::default();
        let moves = grid.legal_moves();
        let mut merits: Vec<_> = moves.iter().map(|&m| (m, minimax.merit(grid, m))).collect();
        merits.sort_by_key(|&(_, merit)| std::cmp::Reverse(merit));
        let describe = |(value, mistakes): (i32, usize)| {
            let plies = grid.empty_count() as i32 + 1 - value.abs();
            match value {
                0 => format!("draw; replies that lose: {mistakes}"),
                _ => format!("{} at ply {plies}", value_name(value)),
            }
        };
        let mut line = Vec::new();
        let mut later = *grid;
        while let Some(&cell) = minimax.choose(&later, &later.legal_moves()).first() {
            line.push(cell);
            later = later.play(cell);
        }
        Analysis {
            heading: format!("{} to move; exact results:", ["X", "O"][grid.mover()]),
            scores: merits.iter().map(|&(m, it)| (m, describe(it))).collect(),
            line,
            notes: Vec::new(),
        }
    }

    fn bench(&mut self) -> u64 {
        let mut minimax = Minimax::default();
        for &cell in Grid::START.legal_moves().iter() {
            let grid = Grid::START.play(cell);
            minimax.choose(&grid, &grid.legal_moves());
        }
        minimax.nodes
    }
}

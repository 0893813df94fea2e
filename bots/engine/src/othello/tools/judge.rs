//! The search as a judge of played moves.

use crate::othello::deepening::Searcher;
use crate::othello::evaluation::DISC;
use crate::othello::rules::Othello;
use crate::othello::weights::Weights;
use crate::rules::game::{Move, Position};
use crate::search::clock::Budget;
use crate::tools::review::{Assessment, Effort, Judge, Scale};

const TABLE_BITS: u32 = 19;

/// Judges Othello moves, in discs.
pub struct OthelloJudge(Searcher);

impl Default for OthelloJudge {
    fn default() -> Self {
        Self(Searcher::new(TABLE_BITS))
    }
}

impl Judge for OthelloJudge {
    type Position = Othello;
    const SCALE: Scale = Scale {
        unit: "discs",
        highest: 64.0,
        mistake: 4.0,
        blunder: 10.0,
        solved: 16,
        phases: [40, 20],
    };

    fn moves_left(position: &Othello) -> u32 {
        position.board().empties()
    }

    fn are_alike(position: &Othello, moves: [Move; 2]) -> bool {
        let [first, second] = moves.map(|square| position.play(square).board().canonical());
        first == second
    }

    fn assess(&mut self, position: &Othello, moves: &[Move], effort: Effort) -> Assessment {
        // Before the clock starts: the first call unpacks them.
        let weights = Weights::committed();
        let empties = Self::moves_left(position);
        let is_unlimited =
            effort.depth >= empties && effort.time.is_none() && effort.nodes == u64::MAX;
        let exact = empties <= effort.exact || is_unlimited;
        let budget = if exact {
            Budget::UNLIMITED
        } else {
            effort.budget()
        };
        let legal = position.legal_squares();
        let squares = moves.iter().fold(0, |set, square| set | (1 << square)) & legal;
        let found = self.0.search(weights, position.board(), squares, budget);
        Assessment {
            best: found.best,
            value: found.score as f32 / DISC as f32,
            exact,
            depth: found.depth,
        }
    }
}

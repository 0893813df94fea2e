//! What to play when far behind.
//!
//! A deep search then gives ground at once to put off a loss that the opponent may never have
//! seen. A brief one keeps to the lines that look best, whose refutations are the hardest to find.

use super::board::Board;
use super::corrections::Corrections;
use super::search::Searcher;
use crate::rules::game::Move;
use crate::search::clock::Budget;
use crate::search::deepening::Finding;
use crate::search::scores::UNIT;
use crate::search::transpositions::Table;
use std::mem::replace;

/// Under this score, best play expects less than 15% of the points.
const FAR_BEHIND: i32 = -7 * UNIT / 4;
/// The brief search has one part of the budget in this many.
const PARTS: u32 = 40;
/// With fewer nodes, it would overlook what any opponent sees.
const LEAST_NODES: u64 = 4000;
const TABLE_BITS: u32 = 13;

impl Searcher<'_> {
    /// Like [`Self::search`], but for a game against an opponent who can go wrong.
    pub(super) fn choose(&mut self, board: Board, moves: &[Move], mut budget: Budget) -> Finding {
        if moves.len() == 1 {
            return self.search(board, moves, budget);
        }
        let brief = self.search_briefly(board, moves, budget);
        budget.nodes = budget.nodes.saturating_sub(brief.nodes);
        let mut found = self.search(board, moves, budget);
        found.nodes += brief.nodes;
        if found.score < FAR_BEHIND && brief.nodes >= LEAST_NODES {
            found.best = brief.best;
        }
        found
    }

    /// It must not know what earlier, deeper searches have found.
    fn search_briefly(&mut self, board: Board, moves: &[Move], mut budget: Budget) -> Finding {
        let table = replace(&mut self.table, Table::new(TABLE_BITS));
        let corrections = replace(&mut self.corrections, Corrections::new());
        budget.depth /= 2;
        let found = self.search(board, moves, budget.share(1, PARTS));
        (self.table, self.corrections) = (table, corrections);
        found
    }
}

#[cfg(test)]
mod tests {
    use super::super::network::committed_model;
    use super::*;
    use crate::support::random::Rng;

    #[test]
    fn the_brief_search_decides_only_when_the_deep_one_is_far_behind() {
        let (mut rng, mut seen) = (Rng::new(6), [0; 2]);
        let mut searcher = Searcher::new(committed_model(), TABLE_BITS);
        let budget = Budget::of_nodes(LEAST_NODES * PARTS as u64);
        while seen.contains(&0) {
            let random_move = |board: Board, _| board.after(rng.pick(&board.moves()) as usize);
            let board = (0..16).fold(Board::EMPTY, random_move);
            let moves = board.moves();
            searcher.forget(TABLE_BITS);
            let brief = searcher.search_briefly(board, &moves, budget);
            let deep = searcher.search(board, &moves, Budget::of_nodes(budget.nodes - brief.nodes));
            if brief.best != deep.best && brief.nodes >= LEAST_NODES {
                searcher.forget(TABLE_BITS);
                let chosen = searcher.choose(board, &moves, budget);
                let is_behind = (deep.score < FAR_BEHIND) as usize;
                assert_eq!(chosen.best, [deep.best, brief.best][is_behind]);
                assert_eq!(chosen.score, deep.score);
                seen[is_behind] += 1;
            }
        }
    }
}

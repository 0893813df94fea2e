//! What the search asks of an evaluation, and the nodes that carry one.

use super::board::Board;
use super::movegen::MoveGen;
use super::probcut::Miss;
use super::transpositions::key;

/// Scores are in 64ths of a disc, for the side to move.
pub const DISC: i32 = 64;
/// Beyond any score.
pub const INFINITY: i32 = 65 * DISC;
/// An estimate never claims as much as a wipe-out does.
const LARGEST_ESTIMATE: i32 = 63 * DISC;

/// Estimates the final disc difference.
pub trait Evaluation {
    /// What is kept up to date move by move.
    type State: Copy;
    /// Whether the moves that led to a board count too. Such estimates are never used again.
    const READS_HISTORY: bool = false;

    /// The state of a board, from scratch.
    fn state(&self, board: Board) -> Self::State;

    /// The state after a move on `square` has turned `flips` and left `next`.
    fn advance(&self, state: &Self::State, square: usize, flips: u64, next: Board) -> Self::State;

    /// The estimate for a board whose side to move has `moves`, which are not none.
    fn estimate(&self, cpu: impl MoveGen, state: &Self::State, board: Board, moves: u64) -> i32;

    /// How the estimate and a probe miss, as forecasts of a search to `depth`. An evaluation
    /// that does not know is searched at full width.
    #[inline(always)]
    fn misses(&self, _empties: u32, _depth: u32) -> Option<[Miss; 2]> {
        None
    }
}

/// The latest estimates, each under the top 48 bits of its board's key. Deepening, probes and
/// transpositions ask for two in five again. The length is a power of two.
pub type EstimateCache = [u64];

/// A position in the search tree.
pub struct Node<E: Evaluation> {
    state: E::State,
    pub board: Board,
    /// The legal moves.
    pub moves: u64,
    /// The static score; exact if the game is over.
    pub estimate: i32,
    /// The move that led here.
    pub square: u8,
}

impl<E: Evaluation> Node<E> {
    /// A node with no parent.
    #[inline(never)]
    pub fn new(cpu: impl MoveGen, evaluation: &E, board: Board) -> Self {
        cpu.run(
            #[inline(always)]
            || Self::evaluated(cpu, evaluation, &mut [0], evaluation.state(board), board, 0),
        )
    }

    /// The node after a legal move.
    #[inline(always)]
    pub fn child(
        &self,
        cpu: impl MoveGen,
        evaluation: &E,
        recent: &mut EstimateCache,
        square: usize,
    ) -> Self {
        let flips = cpu.flips(self.board, square);
        let board = self.board.after(square, flips);
        let state = evaluation.advance(&self.state, square, flips, board);
        Self::evaluated(cpu, evaluation, recent, state, board, square as u8)
    }

    #[inline(always)]
    fn evaluated(
        cpu: impl MoveGen,
        evaluation: &E,
        recent: &mut EstimateCache,
        state: E::State,
        board: Board,
        square: u8,
    ) -> Self {
        let key = key(board);
        let slot = &mut recent[key as usize & (recent.len() - 1)];
        let (is_new, moves) = ((*slot ^ key) > 0xffff, cpu.moves(board));
        let estimate = if moves != 0 {
            if is_new || E::READS_HISTORY {
                let estimate = evaluation.estimate(cpu, &state, board, moves);
                let estimate = estimate.clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE);
                *slot = (key & !0xffff) | estimate as u16 as u64;
            }
            *slot as i16 as i32
        } else if cpu.moves(board.passed()) != 0 {
            -Self::new(cpu, evaluation, board.passed()).estimate
        } else {
            board.final_score() * DISC
        };
        Self {
            state,
            board,
            moves,
            estimate,
            square,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::othello::classic::Classic;
    use crate::othello::Othello;
    use crate::rules::game::Position;
    use crate::support::bits::Bits;
    use crate::support::cpu::Portable;

    fn walk(node: &Node<Classic>, recent: &mut EstimateCache, depth: u32) {
        for square in Bits(node.moves) {
            let child = node.child(Portable, &Classic, recent, square);
            let afresh = node.child(Portable, &Classic, &mut [0], square);
            assert_eq!(child.estimate, afresh.estimate, "{:?}", child.board);
            if depth > 1 {
                walk(&child, recent, depth - 1);
            }
        }
    }

    #[test]
    fn a_board_reached_another_way_is_judged_by_that_way() {
        let start = Node::new(Portable, &Classic, Othello::START.board());
        walk(&start, &mut [0; 4096], 5);
    }
}

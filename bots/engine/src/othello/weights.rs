//! The trained evaluation as the search uses it.

use super::board::Board;
use super::evaluation::{Evaluation, Node};
use super::model::{parts, Model, MOVE_COUNTS};
use super::movegen::MoveGen;
use super::patterns::{Indices, Layout, OCTANTS, OFFSETS, PATTERNS};
use super::probcut::{miss_table, Miss, Misses};
use super::tables::{self, Head, FINENESS};
use crate::nnue::gates::{Lanes, OUTPUTS};
use crate::search::pausable::{finish, pause};
use crate::support::cpu::{simd, Portable};
use crate::support::deps::Lazy;
use crate::support::packing::Decoder;

/// Made by `train othello weights`.
pub const PACKED: &str = include_str!("weights.txt");

/// The `best` strategy's evaluation.
pub struct Weights {
    layout: Layout,
    rows: Vec<Lanes>,
    /// By the number of empty squares.
    heads: Vec<Head>,
    misses: Option<Box<Misses>>,
}

impl Weights {
    /// Decodes a packed model and expands it.
    pub async fn unpack(text: &str) -> Self {
        let parts = parts();
        let mut model = Model::zero(&parts);
        model.transcode(&parts, &mut Decoder::new(text)).await;
        let (head, mut heads) = (model.matrices.values(&parts, parts.len() - 1), Vec::new());
        for empties in 0..=64 {
            heads.push(Head::new(&head, empties));
            pause().await;
        }
        let [spreads, biases] = &model.forecasts;
        Self {
            layout: Layout::default(),
            rows: match simd() {
                Some(cpu) => tables::rows(cpu, &parts, &model).await,
                None => tables::rows(Portable, &parts, &model).await,
            },
            heads,
            misses: (spreads[0][0] != 0).then(|| miss_table(spreads, biases)),
        }
    }

    /// A board's score without search, in 64ths of a disc.
    pub fn static_score(&self, board: Board) -> i32 {
        match simd() {
            Some(cpu) => Node::new(cpu, self, board).estimate,
            None => Node::new(Portable, self, board).estimate,
        }
    }

    /// The weights that the bot plays with, unpacked once for all threads.
    pub fn committed() -> &'static Self {
        static WEIGHTS: Lazy<Weights> = Lazy::new(|| finish(Weights::unpack(PACKED)));
        &WEIGHTS
    }
}

impl Evaluation for Weights {
    type State = Indices;

    #[inline(always)]
    fn state(&self, board: Board) -> Indices {
        self.layout.indices(board)
    }

    #[inline(always)]
    fn advance(&self, indices: &Indices, square: usize, flips: u64, next: Board) -> Indices {
        self.layout.advance(indices, square, flips, next)
    }

    #[inline(always)]
    fn estimate(&self, cpu: impl MoveGen, indices: &Indices, board: Board, moves: u64) -> i32 {
        let head = &self.heads[board.empties() as usize];
        // Loading the indices from memory is faster than picking them out of registers.
        let (indices, mut products) = (std::hint::black_box(indices), Lanes::ZERO);
        for octant in 0..OCTANTS {
            let mut rows = [&head.bias; PATTERNS.len() + 1];
            for pattern in 0..PATTERNS.len() {
                let entry = OFFSETS[pattern] + indices.of(octant, pattern);
                // SAFETY: there is a row for any offset plus a `u16`, even after an illegal move.
                rows[pattern + 1] = unsafe { self.rows.get_unchecked(entry) };
            }
            cpu.gate(rows, &mut products);
        }
        let count = |moves: u64| (moves.count_ones() as usize).min(MOVE_COUNTS - 1);
        let mut outputs = head.mobility[count(moves)];
        let replies = &head.mobility[MOVE_COUNTS + count(cpu.moves(board.passed()))];
        for output in 0..OUTPUTS {
            outputs[output] = outputs[output].wrapping_add(replies[output]);
        }
        cpu.weigh(&products, &head.layer, &outputs) / FINENESS
    }

    #[inline(always)]
    fn misses(&self, empties: u32, depth: u32) -> Option<[Miss; 2]> {
        Some(self.misses.as_ref()?[empties as usize % 64][depth as usize % 64])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::othello::board::transform;
    use crate::othello::{Othello, PASS};
    use crate::rules::game::Position;
    use crate::support::random::Rng;

    #[test]
    fn estimates_are_the_same_move_by_move_from_scratch_and_in_every_symmetry() {
        let weights = Weights::committed();
        let fresh = |board| Node::new(Portable, weights, board);
        // Few slots, so that boards both come again and push each other out.
        let (mut rng, mut recent) = (Rng::new(5), [0; 512]);
        for _ in 0..30 {
            let mut position = Othello::START;
            let mut node = fresh(position.board());
            while !position.legal_moves().is_empty() {
                let played = rng.pick(&position.legal_moves());
                position = position.play(played);
                node = match played {
                    PASS => fresh(position.board()),
                    square => node.child(Portable, weights, &mut recent, square as usize),
                };
                for symmetry in 0..8 {
                    let image = Board {
                        own: transform(node.board.own, symmetry),
                        other: transform(node.board.other, symmetry),
                    };
                    assert_eq!(fresh(image).estimate, node.estimate);
                }
            }
        }
    }
}

//! The opening book: for each position that the bot may face, its moves.

use super::board::Board;
use super::movegen::MoveGen;
use super::rules::Othello;
use crate::rules::game::{Move, MoveList, Position};
use crate::search::pausable::pause;
use crate::support::bits::Bits;
use crate::support::cpu::Portable;
use crate::support::packing::{BitModel, Coder, IntegerModel};
use std::collections::BTreeMap;

/// Made by `train othello book`.
pub const PACKED_BOOK: &str = include_str!("book.txt");
/// What a book file says of itself.
pub const BOOK_SHAPE: [usize; 2] = [8, 8];
/// Stored scores count this many to a disc.
pub const BOOK_SCORES_PER_DISC: f32 = 4.0;

/// For a canonical board, the canonical boards after its moves, and the mover's score.
#[derive(Default)]
pub struct Book(pub BTreeMap<Board, (Vec<Board>, i32)>);

/// The distinct canonical boards after each legal move, in a fixed order.
fn successors(board: Board) -> Vec<Board> {
    let mut boards = Vec::new();
    for square in Bits(Portable.moves(board)) {
        let next = Portable.play(board, square).canonical();
        if !boards.contains(&next) {
            boards.push(next);
        }
    }
    boards
}

impl Book {
    /// Passes a book through a coder, and returns what came out: all of it that play from
    /// the start can reach. No board is stored. The walk tries every reply to every book
    /// move, and the text says only whether the book goes on there, and how.
    pub async fn transcode(&self, coder: &mut impl Coder) -> Self {
        let mut reached = BTreeMap::new();
        let start = Othello::START.board().canonical();
        let mut pending = successors(start);
        pending.push(start);
        let mut present_models = [BitModel::default(); 61];
        let mut choice_models = [BitModel::default(); 2];
        let mut score_models = IntegerModel::default();
        while let Some(board) = pending.pop() {
            let entry = self.0.get(&board);
            let model = &mut present_models[board.empties() as usize];
            if reached.contains_key(&board) || !coder.bit(model, entry.is_some()) {
                continue;
            }
            let (wanted, score) = entry.cloned().unwrap_or_default();
            let mut chosen = Vec::new();
            for next in successors(board) {
                let model = &mut choice_models[chosen.len().min(1)];
                if coder.bit(model, wanted.contains(&next)) {
                    chosen.push(next);
                    pending.extend(successors(next));
                }
            }
            reached.insert(board, (chosen, coder.integer(&mut score_models, score)));
            pause().await;
        }
        Self(reached)
    }

    /// Those of the `offered` moves that are the book's or their mirror images, and their
    /// score in discs. `None` out of the book.
    pub fn look_up(&self, board: Board, offered: &[Move]) -> Option<(MoveList, f32)> {
        let (chosen, score) = self.0.get(&board.canonical())?;
        let leads_there =
            |&square: &Move| chosen.contains(&Portable.play(board, square as usize).canonical());
        let moves: MoveList = offered.iter().copied().filter(leads_there).collect();
        (!moves.is_empty()).then_some((moves, *score as f32 / BOOK_SCORES_PER_DISC))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::pausable::finish;
    use crate::support::packing::{Decoder, Encoder};
    use crate::support::random::Rng;

    #[test]
    fn the_committed_book_packs_back_to_its_text_and_serves_both_sides() {
        let book = finish(Book::default().transcode(&mut Decoder::new(PACKED_BOOK)));
        let mut encoder = Encoder::default();
        finish(book.transcode(&mut encoder));
        assert!(PACKED_BOOK.starts_with(&encoder.finish()));

        // The four first moves are mirror images, so this also crosses symmetries.
        let mut rng = Rng::new(1);
        for _ in 0..20 {
            let mut position = Othello::START;
            for _ in 0..3 {
                let (moves, _) = book
                    .look_up(position.board(), &position.legal_moves())
                    .unwrap();
                position = position.play(rng.pick(&moves));
            }
        }
    }
}

//! The opening book: for each position that the bot may face, its move.

use super::board::Board;
use super::movegen::MoveGen;
use super::rules::Othello;
use crate::bits::Bits;
use crate::cpu::Portable;
use crate::game::{Move, MoveList, Position};
use crate::packing::{Coder, IntegerOdds, Odds};
use crate::slices::pause;
use std::collections::BTreeMap;

/// Made by `train othello book`.
pub const PACKED_BOOK: &str = include_str!("book.txt");
/// Stored scores count this many to a disc.
pub const BOOK_SCORES_PER_DISC: f32 = 4.0;

/// For a canonical board, the canonical board after its move, and the mover's score.
#[derive(Default)]
pub struct Book(pub BTreeMap<Board, (Board, i32)>);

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
        let mut present_odds = [Odds::default(); 61];
        let [mut move_odds, mut score_odds] = [IntegerOdds::default(); 2];
        while let Some(board) = pending.pop() {
            let entry = self.0.get(&board);
            let odds = &mut present_odds[board.empties() as usize];
            if reached.contains_key(&board) || !coder.bit(odds, entry.is_some()) {
                continue;
            }
            let (chosen, score) = entry.copied().unwrap_or((board, 0));
            let choices = successors(board);
            let index = choices.iter().position(|&next| next == chosen).unwrap_or(0);
            let chosen = choices[coder.integer(&mut move_odds, index as i32) as usize];
            reached.insert(board, (chosen, coder.integer(&mut score_odds, score)));
            pending.extend(successors(chosen));
            pause().await;
        }
        Self(reached)
    }

    /// Those of the `offered` moves that are the book's or its mirror image, and their
    /// score in discs. `None` out of the book.
    pub fn look_up(&self, board: Board, offered: &[Move]) -> Option<(MoveList, f32)> {
        let &(chosen, score) = self.0.get(&board.canonical())?;
        let leads_there =
            |&square: &Move| Portable.play(board, square as usize).canonical() == chosen;
        let moves: MoveList = offered.iter().copied().filter(leads_there).collect();
        (!moves.is_empty()).then_some((moves, score as f32 / BOOK_SCORES_PER_DISC))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::packing::{Decoder, Encoder};
    use crate::random::Rng;
    use crate::slices::finish;

    #[test]
    fn the_committed_book_packs_back_to_its_text_and_serves_both_sides() {
        let book = finish(Book::default().transcode(&mut Decoder::new(PACKED_BOOK)));
        let mut encoder = Encoder::default();
        finish(book.transcode(&mut encoder));
        assert_eq!(encoder.finish(), PACKED_BOOK.trim());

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

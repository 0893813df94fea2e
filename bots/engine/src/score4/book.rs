//! The opening book. An entry is a game in hexadecimal pegs, whose last move is the one to play.

use super::board::{image, Board};
use crate::rules::game::{Move, MoveList};

/// Made by `train score4 book`.
const BOOK: &str = include_str!("book.txt");

/// The book's move for a board, in every symmetry in which the book has that board.
pub fn moves(board: Board) -> MoveList {
    let mut found = MoveList::new();
    let length = board.count() as usize + 1;
    for entry in BOOK.split_whitespace().filter(|e| e.len() == length) {
        let pegs = entry.chars().filter_map(|digit| digit.to_digit(16));
        for symmetry in 0..8 {
            let mut pegs = pegs
                .clone()
                .map(|peg| image(peg as usize, symmetry) as Move);
            let reply = pegs.next_back();
            if pegs.fold(Board::default(), |b, peg| b.with(b.landing(peg))) == board {
                found.extend(reply);
            }
        }
    }
    found
}

/// The entry that answers the game so far with `reply`.
pub fn book_entry(game: &[Move], reply: Move) -> String {
    let pegs = game.iter().chain([&reply]);
    pegs.map(|peg| format!("{peg:x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_is_found_in_every_symmetry() {
        assert_ne!(BOOK.lines().count(), 0);
        for (text, symmetry) in BOOK.lines().flat_map(|text| (0..8).map(move |s| (text, s))) {
            let peg = |digit: char| image(digit.to_digit(16).unwrap() as usize, symmetry) as Move;
            let mut game: Vec<Move> = text.chars().map(peg).collect();
            let reply = game.pop().unwrap();
            let board = (game.iter()).fold(Board::default(), |b, &peg| b.with(b.landing(peg)));
            assert!(
                board.landing(reply) < 64 && moves(board).contains(&reply),
                "{text}"
            );
        }
    }
}

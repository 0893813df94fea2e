//! The second player's book, against the ladder's habit: the first player opens in the centre,
//! and answers a move that sends it to an empty board by sending the opponent back there.
//!
//! That leaves it no choices, so a line is only the second player's squares, from 0 to 8.

use super::small::moved;
use crate::rules::game::Move;

/// Made by `train ultimate book`.
const BOOK: &str = include_str!("book.txt");

/// Both players' moves in a line, up to the second player's last.
pub fn habitual_game(squares: impl Iterator<Item = usize>) -> Vec<Move> {
    let (mut small, mut game) = (4, Vec::new());
    for square in squares {
        game.extend([10 * small as Move, (9 * small + square) as Move]);
        small = square;
    }
    game
}

/// The book's answers to a game so far, once for each line and symmetry that has them.
pub fn moves(history: &[Move]) -> Vec<Move> {
    let mut found = Vec::new();
    for line in BOOK.split_whitespace().filter(|_| history.len() % 2 == 1) {
        for symmetry in 0..8 {
            let square = |digit| moved((digit - b'0') as usize, symmetry);
            let game = habitual_game(line.bytes().map(square));
            found.extend(game.strip_prefix(history).and_then(|rest| rest.first()));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::super::board::Board;
    use super::*;

    #[test]
    fn the_first_player_sends_back_to_each_board() {
        let game = habitual_game([1, 7, 4].into_iter());
        assert_eq!(game, [40, 37, 10, 16, 70, 67]);
    }

    #[test]
    fn every_line_is_legal_and_answers_only_for_the_second_player_in_any_symmetry() {
        assert_ne!(BOOK.lines().count(), 0);
        for (line, symmetry) in BOOK.lines().flat_map(|line| (0..8).map(move |s| (line, s))) {
            let square = |digit: char| moved(digit.to_digit(9).unwrap() as usize, symmetry);
            let (game, mut board) = (habitual_game(line.chars().map(square)), Board::EMPTY);
            for (ply, cell) in game.iter().enumerate() {
                assert!(board.moves().contains(cell), "{line}");
                assert_eq!(moves(&game[..ply]).contains(cell), ply % 2 == 1, "{line}");
                board = board.after(*cell as usize);
            }
        }
    }
}

//! The second player's book, as the whole program plays it.

use crate::naive::{name, reply, Cell};
use crate::program::answers;
use crate::ULTIMATE;

const BOOK: &str = include_str!("../../bots/engine/src/ultimate/book.txt");

/// Each line's moves, with the first player sending back from the centre on.
fn games() -> Vec<Vec<Cell>> {
    let cell =
        |small: usize, square: usize| (small / 3 * 3 + square / 3, small % 3 * 3 + square % 3);
    let game = |line: &str| {
        let squares = line.bytes().map(|digit| (digit - b'0') as usize);
        let turns = [4].into_iter().chain(squares.clone()).zip(squares);
        let both = |(small, square)| [cell(small, small), cell(small, square)];
        turns.flat_map(both).collect()
    };
    BOOK.lines().map(game).collect()
}

/// The lines in which a strategy finds a book move for the last turn.
fn lines_finished(strategy: &str) -> usize {
    let lists = Vec::from_iter(
        games()
            .into_iter()
            .map(|game| Vec::from_iter(game.into_iter().map(name)).join(" ")),
    );
    let starts = Vec::from_iter(lists.iter().map(|it| it.rsplit_once(' ').unwrap().0));
    let options = format!("--strategy {strategy} --depth 1 --seed 1");
    let replies = answers(ULTIMATE, &options, &starts.join("\n"));
    let played = starts.iter().zip(replies);
    let is_known = |(start, reply): &(&&str, String)| {
        (lists.iter()).any(|list| list.starts_with(&format!("{start} {reply}")))
    };
    played.filter(is_known).count()
}

#[test]
fn best_finishes_every_line_and_nobook_does_not() {
    assert_eq!(lines_finished("best"), games().len());
    assert!(lines_finished("nobook") < games().len());
}

#[test]
fn a_book_move_that_is_not_on_offer_is_not_played() {
    let game = &games()[0];
    let mut input = String::new();
    for turn in game.chunks(2).take(3) {
        input += &format!("{}\n1\n{}\n", reply(turn[0]), reply(turn[1]));
    }
    // No line sends the first player to the centre so soon.
    let (row, column) = game[6];
    let centre = reply((row / 3 * 3 + 1, column / 3 * 3 + 1));
    input += &format!("{}\n1\n{centre}\n", reply(game[6]));
    let replies = answers(ULTIMATE, "--depth 1 --seed 1", &input);
    assert!(replies[3].starts_with(&centre), "{replies:?}");
}

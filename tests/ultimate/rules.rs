use std::collections::HashSet;

use plyground_engine::game::Position;
use plyground_engine::ultimate::Ultimate;
use plyground_games::seed::Seed;
use plyground_games::{self as games, Game, Setup};
use serde_json::json;

use crate::naive::{name, reply, square, Naive};

fn start() -> Box<dyn Game> {
    let seed = Seed(1);
    (games::find("ultimate").unwrap().start)(&Setup { seed, hands: 1 })
}

#[test]
fn perft_gives_the_known_counts() {
    let counts = [1, 2, 3, 4, 5].map(|depth| Ultimate::START.perft(depth));
    assert_eq!(counts, [81, 720, 6336, 55_080, 473_256]);
}

fn assert_same_turn(game: &dyn Game, naive: &Naive) {
    let (moves, input) = (naive.moves(), game.turn_input(&game.legal_moves()));
    let mut lines: Vec<_> = input.lines().collect();
    lines[2..].sort_unstable();
    let last = naive.played.last().copied().map_or("-1 -1".into(), reply);
    let mut expected = vec![last, moves.len().to_string()];
    expected.extend(moves.into_iter().map(reply));
    assert_eq!(lines, expected, "{}", naive.move_list());
    assert_eq!(game.to_act(), Some(naive.mover()));
}

fn assert_same_frame(game: &dyn Game, naive: &Naive) {
    let symbol = |owner: Option<usize>| owner.map_or('.', |seat| ['0', '1'][seat]);
    let state = |board| match naive.board_winner(board) {
        None if !naive.is_open(board) => '=',
        winner => symbol(winner),
    };
    let cells = String::from_iter(naive.marks.as_flattened().iter().copied().map(symbol));
    let homes = Vec::from_iter(naive.moves().iter().map(|it| it.0 / 3 * 3 + it.1 / 3));
    let playable = Vec::from_iter((0..9).filter(|board| homes.contains(board)));
    let frame = game.frame(None);
    assert_eq!(frame["cells"], cells);
    assert_eq!(frame["boards"], String::from_iter(square(3).map(state)));
    assert_eq!(frame["playable"], json!(playable));
    assert_eq!(frame["last"], json!(naive.played.last().copied().map(name)));
    let line = frame["line"].as_array().unwrap().iter();
    let line = line.map(|board| board.as_u64().unwrap() as usize);
    let owners = Vec::from_iter(line.map(|board| naive.board_winner((board / 3, board % 3))));
    let expected = naive.line_winner().map(|seat| vec![Some(seat); 3]);
    assert_eq!(owners, expected.unwrap_or_default());
}

#[test]
fn seeded_games_agree_with_the_naive_rules_in_every_kind_of_ending() {
    let mut endings = HashSet::new();
    for seed in 0..200 {
        let (mut game, positions) = (start(), Naive::random_game(seed));
        for pair in positions.windows(2) {
            assert_same_turn(game.as_ref(), &pair[0]);
            let cell = *pair[1].played.last().unwrap();
            assert_eq!(game.apply(&reply(cell)).unwrap().name, name(cell));
            assert_same_frame(game.as_ref(), &pair[1]);
        }
        let (end, outcome) = (positions.last().unwrap(), game.outcome().unwrap());
        let by_count = end.line_winner().is_none();
        assert_eq!(outcome.winner, end.winner(), "{}", end.move_list());
        assert_eq!(outcome.score, by_count.then(|| end.boards_won()));
        endings.insert((by_count, end.winner()));
    }
    assert_eq!(endings.len(), 5, "either side's line or count, and a draw");
}

#[test]
fn the_referee_refuses_every_cell_that_is_not_legal() {
    for seed in 0..3 {
        let mut game = start();
        for naive in &Naive::random_game(seed)[1..] {
            game.apply(&reply(*naive.played.last().unwrap())).unwrap();
            let legal = naive.moves();
            for cell in square(10).filter(|cell| !legal.contains(cell)) {
                assert!(game.apply(&reply(cell)).is_err(), "{cell:?}");
            }
        }
    }
}

#[test]
fn a_seed_keeps_its_varied_opening() {
    let rules = games::find("ultimate").unwrap().openings.as_ref().unwrap();
    assert_eq!(rules.varied.unwrap()(Seed(1)).join(" "), "g4 a3 c9 g8");
}

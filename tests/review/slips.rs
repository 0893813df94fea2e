//! Typed records with a slip in them. `referee/import/tests/damage.rs` tries slips at random.

use serde_json::json;

use crate::{case, holding, moves_of, random_game, review, WIPE_OUT};

#[test]
fn a_slip_is_an_error_on_its_own_line_and_never_a_shorter_game() {
    let typed = [
        ("f5d6\nand then\nc3d3\n", "line 2: column 1"),
        ("# mine\n\nf5 d6\n\nc3 dd\n", "line 5: column 4"),
        ("x5\nd6\nc3\nd3\nc4\n", "line 1"),
        ("f5;d6;cx;d3;", "line 1: column 7"),
        ("f5 d6  3", "line 1: column 8"),
        (&format!("{WIPE_OUT}\nBlack won\n"), "line 2: column 1"),
        ("[Event \"x\"]\n\n1. f5 d6\n2. 13 *", "line 4: move 3 (13)"),
        ("[Event \"x\"]\n1. f5 {good\n2. c3 *", "line 2: the `{`"),
        (
            "[Event \"x\"]\n1. f5 * d6",
            "line 2: \"d6\" follows the result",
        ),
        (
            "[Event \"x\"]\n[Black \"One]\n1. f5",
            "line 2: expected a tag",
        ),
        (
            "(;GM[Othello]\nB[F5]\nX[D6];)",
            "line 3: X[D6] holds a move",
        ),
        ("(;GM[Othello]B[F5//1W[D6];)", "a `]` is missing"),
        ("(;GM[2];B[f5])\n;W[d6])", "line 2: expected a game"),
    ];
    let files = [
        ("one-a-line-wrong-move.txt", "line 5: move 5 (a1)"),
        (
            "wrapped-typo.txt",
            "line 2: column 1: expected a move on the board, found \"s5",
        ),
        ("wrapped-typo.pgn", "line 5: the `(`"),
    ];
    let typed = typed.map(|(text, place)| (text.into(), place));
    for (text, place) in files
        .map(|(name, place)| (case(name), place))
        .into_iter()
        .chain(typed)
    {
        holding(text).refuses("review othello record", place);
    }
    holding("4 4\n3 3\n0 x\n1 1\n").refuses("review ultimate record", "line 3");
    holding("z2\na1\nc1\n").refuses("review tictactoe record", "line 1");
}

#[test]
fn wrapped_games_follow_each_other_and_a_bad_one_hides_no_other() {
    let games = "f5d6c3\nd3c4\n\nf5f6e6\nf4a1\ng5\n\nf5f4\nRound two\nf5a1\ne6f4\n";
    let listed = review("othello", games)["games"].take();
    let rows = listed.as_array().unwrap().iter();
    let rows = rows.map(|it| {
        it["error"]
            .as_str()
            .map_or(it["plies"].clone(), |why| json!(why[..7]))
    });
    assert_eq!(
        json!(Vec::from_iter(rows)),
        json!([5, "line 5:", 2, "line 9:", "line 10", 2])
    );
}

#[test]
fn a_wrapped_game_is_one_even_where_some_lines_would_make_games_alone() {
    let moves = random_game::<plyground_engine::ultimate::Ultimate>(1);
    let lines = Vec::from_iter(moves.chunks(8).map(|line| line.join(" ")));
    let found = holding(lines.join("\n")).json("review ultimate record --depth 1 --exact 0");
    assert_eq!(moves_of(&found), moves.join(" "));
}

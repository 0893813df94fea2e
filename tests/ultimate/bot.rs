use crate::naive::{name, Naive};
use crate::program::{answers, assert_refused, run};
use crate::ULTIMATE;

/// X has won the top left board, and O's last move points there.
pub const FREE_MOVE: &str = "b2 d4 c2 g4 a2 a4";

/// From each game, the first position with so few cells left that minimax is quick.
fn late_positions() -> Vec<Naive> {
    let late = |seed| {
        let mut positions = Naive::random_game(seed).into_iter();
        positions.find(|it| it.open_cells().len() <= 10 && !it.moves().is_empty())
    };
    (0..200).filter_map(late).collect()
}

fn lines_of(positions: &[Naive]) -> String {
    Vec::from_iter(positions.iter().map(Naive::move_list)).join("\n")
}

#[track_caller]
fn assert_keeps_value(position: &Naive, chosen: &str, value: i32) {
    let cell = position.moves().into_iter().find(|&it| name(it) == chosen);
    let kept = cell.map(|cell| -position.play(cell).value());
    assert_eq!(kept, Some(value), "{chosen} after {}", position.move_list());
}

#[test]
fn solve_and_a_full_search_agree_with_minimax() {
    let positions = late_positions();
    let solved = answers(ULTIMATE, "solve", &lines_of(&positions));
    let searched = answers(ULTIMATE, "--depth 20 --seed 1", &lines_of(&positions));
    let mut counts = [0; 3];
    for (index, position) in positions.iter().enumerate() {
        let (value, words) = (position.value(), Vec::from_iter(solved[index].split(' ')));
        let place = (value + 1) as usize;
        let result = ["loss", "draw", "win"][place];
        assert_eq!(words[1], result, "{}", position.move_list());
        assert_keeps_value(position, words[0], value);
        assert_keeps_value(position, &searched[index], value);
        counts[place] += 1;
    }
    assert!(counts.iter().all(|&count| count >= 10), "{counts:?}");
}

#[test]
fn a_finished_game_has_no_move_and_keeps_its_result() {
    let ends = Vec::from_iter((0..30).map(|seed| Naive::random_game(seed).pop().unwrap()));
    assert_eq!(answers(ULTIMATE, "", &lines_of(&ends)), ["none"; 30]);
    let solved = answers(ULTIMATE, "solve", &lines_of(&ends));
    for (index, end) in ends.iter().enumerate() {
        let result = ["none loss ", "none draw ", "none win "][(end.value() + 1) as usize];
        assert!(solved[index].starts_with(result), "{}", end.move_list());
    }
}

#[test]
fn perft_takes_a_position() {
    assert_eq!(answers(ULTIMATE, "perft 4", ""), ["55080"]);
    assert_eq!(answers(ULTIMATE, "perft 1 e5", ""), ["8"]);
}

#[test]
fn analyze_draws_the_board_and_scores_every_move() {
    let shown = answers(ULTIMATE, "analyze --depth 4", "e5 d4");
    assert!(shown[0].starts_with("  a b c   d e f   g h i"), "{shown:?}");
    for cell in ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"] {
        let scores_it = |line: &String| line.trim_start().starts_with(cell);
        assert!(shown.iter().any(scores_it), "{cell}: {shown:?}");
    }
}

#[test]
fn a_turn_logs_a_position_that_reads_back() {
    let turn = run(ULTIMATE, "--depth 3", "4 4\n1\n3 3\n0 1\n2\n2 5\n1 3\n");
    let last = turn.stderr.lines().last().unwrap();
    assert!(last.starts_with("e5 d4 b1 ; depth "), "{last}");
    assert_eq!(answers(ULTIMATE, "--depth 1", &turn.stderr).len(), 2);
}

#[test]
fn a_bad_move_list_names_the_move() {
    let over = Naive::random_game(0).pop().unwrap().move_list() + " a1";
    for (moves, cause) in [
        ("e5 e5", "move 2 (e5): the cell is taken"),
        ("e5 a1", "move 2 (a1): the last move sends play to another"),
        (&format!("{FREE_MOVE} c3"), "its small board is already won"),
        (&over, "(a1): the game is already over"),
        ("e5 j1", "column 4: expected a move on the board"),
        ("XXO..OX..", "expected a list of moves"),
    ] {
        assert_refused(ULTIMATE, "", moves, cause);
    }
}

#[test]
fn bad_contest_input_names_the_line() {
    for (input, cause) in [
        ("4 4\n", "line 2: expected the number of legal moves"),
        ("4 4\n0\n", "line 2: expected the number of legal moves"),
        ("4 4\n82\n", "line 2: expected the number of legal moves"),
        ("4 4\n2\n3 3\n", "line 4: expected a legal move"),
        ("4 4\n1\nd4\n", "line 3: expected a legal move"),
        ("9 0\n1\n0 0\n", "line 1: "),
        ("-1 4\n1\n0 0\n", "line 1: "),
        ("4 4\n1\n4 4\n", "line 3: "),
        ("4 4\n1\n8 8\n", "line 3: "),
        ("4 4\n1\n3 9\n", "line 3: "),
        ("4 4\n1\n3 3\n8 8\n1\n7 7\n", "line 4: "),
        ("4 4\n1\n3 3\n-1 -1\n1\n0 0\n", "line 4: "),
    ] {
        assert_refused(ULTIMATE, "--depth 1", input, cause);
    }
}

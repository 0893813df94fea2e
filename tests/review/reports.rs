//! What a review says: of one game, and of a player's losses.

use plyground_engine::othello::Othello;
use serde_json::json;

use crate::lab::{assert_has, Lab, PATIENT, REFEREE};
use crate::{holding, pipe, random_game, review};

/// O's first move loses, X's second lets the win go, and O's second loses again.
const SEESAW: &str = "b2 b1 b3 a2 a3 c1 c3";

#[test]
fn the_turning_point_is_the_losers_last_chance() {
    let review = review("tictactoe", SEESAW);
    let losses = review["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["loss"]);
    assert_eq!(
        json!(Vec::from_iter(losses)),
        json!([0.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0])
    );
    assert_eq!(
        (&review["turning_point"], &review["winner"]),
        (&json!(4), &json!(0))
    );
    assert_eq!(
        [0, 1].map(|seat| &review["totals"][seat]["loss"]),
        [1.0, 2.0]
    );
    assert_eq!(review["moves"][0]["best"], "b2");
}

#[test]
fn a_draw_and_an_unfinished_game_have_no_turning_point() {
    for moves in ["b2 a1 c3 a3 a2 c2 b1 b3 c1", "b2 b1"] {
        assert_eq!(review("tictactoe", moves)["turning_point"], json!(null));
    }
}

#[test]
fn a_game_that_was_given_up_has_one_if_the_board_was_lost() {
    let pgn = |moves| format!("[Result \"64-0\"]\n{moves}");
    assert_eq!(review("tictactoe", pgn("b2 b1 a1"))["turning_point"], 2);
    assert_eq!(
        review("tictactoe", pgn("b2 a1 c3"))["turning_point"],
        json!(null)
    );
}

#[test]
fn the_table_marks_mistakes_and_draws_the_turning_point() {
    let ran = pipe(REFEREE, "review tictactoe -", SEESAW);
    for part in [
        "X v O: X wins\n",
        "  1  X      b2                        0  exact\n",
        "  4  O      a2??   ",
        "      1      +1  exact, turning point\n",
        "O lost 2.00 points in 3 moves, with 0 mistakes (?) and 2 blunders (??).",
        "Turning point: move 4. O played a2, worth -1, where ",
        "  3  ",
        "(X)",
        "Position: .O..X..X.\n",
    ] {
        assert_has(&ran.stdout, part);
    }
    assert_eq!(ran.stderr, "");
}

#[test]
fn othellos_four_first_moves_are_equally_good() {
    for first in ["d3", "c4", "f5", "e6"] {
        let review = holding(first).json("review othello record --nodes 20000");
        assert_eq!(review["moves"][0]["best"], first);
    }
}

#[test]
fn names_from_a_file_stay_text() {
    let game = "(;GM[Othello]PB[\x1b(2J]PC[\x07]B[F5];)\n";
    for text in [game.to_string(), game.repeat(2)] {
        let shown = holding(text).ok("review othello record --depth 1");
        assert!(
            shown.contains("\\u{1b}(2J") && !shown.contains(['\x1b', '\x07']),
            "{shown}"
        );
    }
}

#[test]
fn a_limit_on_nodes_repeats_and_no_loss_is_negative() {
    let lab = holding(random_game::<Othello>(2).join(""));
    let [first, second] =
        [(); 2].map(|()| lab.json("review othello record --nodes 3000 --exact 10"));
    assert_eq!(first, second);
    for (index, judged) in first["moves"].as_array().unwrap().iter().enumerate() {
        let loss = judged["loss"].as_f64().unwrap();
        assert!(
            loss >= 0.0 && (loss == 0.0) == (judged["best"] == judged["move"]),
            "{judged}"
        );
        assert_eq!(judged["ply"], index + 1);
        assert!(index < 50 || judged["exact"] == true, "{judged}");
    }
}

#[test]
fn a_players_losses_are_summed_up_from_the_reviews_of_its_games() {
    let lab = Lab::new();
    let played = lab.json(&format!(
        "match tictactoe best random --games 8 --seed 1 --out j {PATIENT}"
    ));
    let summary = lab.json("review tictactoe j --lost-by random");
    assert_eq!(
        (&summary["games"], &summary["lost"]),
        (&json!(8), &played["wins"][0])
    );
    let mut turning_points = json!({"opening": 0, "middle": 0, "end": 0});
    for game in 1..=8 {
        let review = lab.json(&format!("review tictactoe j --game {game}"));
        if let Some(ply) = review["turning_point"].as_u64() {
            let count =
                &mut turning_points[review["moves"][ply as usize - 1]["phase"].as_str().unwrap()];
            *count = json!(count.as_u64().unwrap() + 1);
        }
    }
    let most = turning_points[summary["weakest_phase"].as_str().unwrap()].as_u64();
    for phase in summary["phases"].as_array().unwrap() {
        assert_eq!(
            phase["turning_points"],
            turning_points[phase["phase"].as_str().unwrap()]
        );
        assert!(phase["turning_points"].as_u64() <= most);
    }
    let worst = &summary["worst"][0];
    let its_game = lab.json(&format!("review tictactoe j --game {}", worst["game"]));
    assert_eq!(its_game["turning_point"], worst["ply"]);
    assert_has(
        &lab.ok("review tictactoe j --lost-by random"),
        worst["position"].as_str().unwrap(),
    );
    assert_eq!(
        lab.ok("review tictactoe j --lost-by best"),
        "best lost 0 of 8 games.\n"
    );
    lab.refuses("review tictactoe j --lost-by new", "there are best, random");
    lab.refuses("review othello j", "a journal of tictactoe, not of othello");
}

#[test]
fn a_leagues_losses_are_summed_up_as_a_journals_are() {
    let lab = Lab::new();
    lab.ok(&format!("league new arena tictactoe --seed 1 {PATIENT}"));
    lab.ok("league add arena weak random");
    lab.ok("league add arena strong best");
    lab.ok("league run arena --games 6");
    let listed = lab.json("review tictactoe arena")["games"].take();
    let losses = listed
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| !it["winner"].is_null());
    let summary = lab.json("review tictactoe arena --lost-by weak");
    assert_eq!([&summary["games"], &summary["lost"]], [6, losses.count()]);
    let worst = &summary["worst"][0];
    let its_game = lab.json(&format!("review tictactoe arena --game {}", worst["game"]));
    assert_eq!(its_game["turning_point"], worst["ply"]);
    assert_eq!(
        lab.json("review tictactoe arena/games.jsonl --lost-by weak"),
        summary
    );
    lab.refuses(
        "review othello arena",
        "a league of tictactoe, not of othello",
    );
}

#[test]
fn a_released_journal_is_read_from_a_pipe_and_a_damaged_line_hides_no_game() {
    let journal = include_str!("../referee/journals/version-1.jsonl");
    let mut lines = Vec::from_iter(journal.lines());
    let header: serde_json::Value = serde_json::from_str(lines[0]).unwrap();
    let (game, games) = (
        header["settings"]["game"].as_str().unwrap(),
        lines.len() - 1,
    );
    lines.insert(2, "{\"game\": \"x\"}");
    let ran = pipe(REFEREE, &format!("review {game} -"), lines.join("\n"));
    assert_eq!(ran.stdout.lines().count(), 1 + games + 1, "{}", ran.stderr);
    assert_has(&ran.stdout, "cannot be used: stdin, line 3");
}

use std::process::Command;

use crate::{answer, run};

const EMPTY_ROW: &str = ".... .... .... ....";
/// X makes two threats with a1.
const FORK: &str = "b1 c3 c1 c3 a2 d3 a3 d4";

/// The start of a contest whose first row is given, and whose others are empty.
fn contest(seat: usize, row: &str, pegs: &[&str]) -> String {
    let (rest, offer) = ([EMPTY_ROW; 3].join("\n"), pegs.join("\n"));
    format!("{seat}\n{row}\n{rest}\n{}\n{offer}", pegs.len())
}

fn board(row: &str) -> String {
    [row, EMPTY_ROW, EMPTY_ROW, EMPTY_ROW].join("/")
}

#[test]
fn a_turn_gets_an_offered_peg_and_logs_a_position_that_reads_back() {
    let turn = run(
        "--depth 4",
        &contest(1, "000. 1... 1... ....", &["d4", "a1"]),
    );
    assert!(turn.stdout.starts_with("a1 MSG depth "), "{}", turn.stdout);
    assert!(turn.stderr.starts_with(&board("XXX. O... O... ....")));
    assert_eq!(answer("--depth 4", &turn.stderr), "a1");
    for strategy in plyground_engine::score4::STRATEGIES {
        let args = format!("--depth 2 --strategy {strategy}");
        assert!(answer(&args, &contest(0, EMPTY_ROW, &["b1"])).starts_with("b1 "));
    }
}

#[test]
fn bad_positions_exit_with_2_and_name_the_cause() {
    for (input, cause) in [
        ("a1 a1 a1 a1 a1".into(), "move 5 (a1): the peg is full"),
        (
            contest(0, "0101 .... .... ....", &["a1"]),
            "a1: the peg is full",
        ),
        (board("X... .O.. .... ...."), "floating bead on b1"),
        (
            contest(0, "0... .... 1... ..0.", &["a1"]),
            "floating bead on d1",
        ),
        (board("X... X... .... ...."), "wrong bead counts"),
        (board("O... .... .... ...."), "wrong bead counts"),
        (
            contest(0, "0... .... .... ....", &["a1"]),
            "wrong bead counts",
        ),
        (
            "d4 a1 d4 a1 d4 b1 d4 c1".into(),
            "move 8 (c1): the game is already over",
        ),
        (board("XXXX OOO. O... ...."), "after the game was over"),
        (board("XOX. XO.. XO.. XO.."), "after the game was over"),
        (
            contest(1, "0000 111. .... ....", &["c1"]),
            "the game is already over",
        ),
        ("e1".into(), "a move on the board"),
        (contest(0, "é.. .... .... ....", &["a1"]), "expected 4 pegs"),
        (contest(2, EMPTY_ROW, &["a1"]), "the bot's id"),
    ] {
        let run = run("--depth 1", &input);
        assert_eq!(run.status, Some(2), "{input}");
        assert!(run.stderr.contains(cause), "{input}: {}", run.stderr);
    }
}

#[test]
fn classic_wins_at_once_blocks_one_threat_and_loses_to_two() {
    for seed in 0..8 {
        let classic = |moves: &str| answer(&format!("--strategy classic --seed {seed}"), moves);
        assert_eq!(classic("a1 a4 b1 b4 c1 c4"), "d1");
        assert_eq!(classic("a1 a4 b1 b4 c1"), "d1");
        let forked = format!("{FORK} a1");
        let ending = answer("solve", &format!("{forked} {}", classic(&forked)));
        assert!(ending.contains(" win "), "{ending}");
    }
}

#[test]
fn analyze_draws_the_levels_and_names_each_threat_of_a_forced_win() {
    let text = answer("analyze --depth 5", FORK);
    for expected in [
        "  level 1      level 2      level 3      level 4",
        "3 X . O O    3 . . O .    3 . . . .    3 . . . .",
        "  a1   win in 3",
        "1. X a1.1  threatens d1.1 on a1.1-d1.1; threatens a4.1 on a1.1-a4.1",
        "blocks a1.1-",
        "wins on a1.1-",
    ] {
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn in_a_forced_line_the_loser_still_blocks() {
    let game = "c2 d4 a1 d1 c2 c2 a4 a3 a3 a4 a4 a3 d3 d3 b1 d4 d4 d4 b1 b1 c1 c1 c4 c3 c4 c1 c4 c4 c3 d1 a3";
    let text = answer("analyze --depth 7", game);
    for expected in [
        "1. O d1.3  lays a trap at a1.3 on a1.3-d1.3",
        "4. X a1.3  blocks a1.3-d1.3; has to open d1.1-a1.4",
        "5. O a1.4  wins on d1.1-a1.4",
    ] {
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn a_limited_search_repeats_exactly() {
    let think = || {
        answer(
            "--strategy nobook --nodes 30000 --seed 3",
            &contest(0, "01.. 01.. .... ....", &["a1", "c1", "d4"]),
        )
    };
    assert_eq!(think(), think());
}

#[test]
fn best_beats_classic_through_the_referee() {
    let played = Command::new(env!("CARGO_BIN_EXE_referee"))
        .args(["match", "score4", "best --nodes 5000", "classic"])
        .args("--games 6 --seed 1 --jobs 1 --move-ms 20000 --first-move-ms 20000 --json".split(' '))
        .output()
        .unwrap();
    let result: String = String::from_utf8_lossy(&played.stdout)
        .split_whitespace()
        .collect();
    assert!(result.contains(r#""wins":[6,0]"#), "{result}");
}

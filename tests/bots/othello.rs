use crate::{answers, assert_refused, run, run_command, OTHELLO};
use plyground_engine::game::Position;
use plyground_engine::notation::parse_position;
use plyground_engine::othello::{Othello, PASS};
use plyground_engine::random::Rng;
use std::process::Command;

const FIRST_TURN: &str = "0\n8\n........\n........\n........\n...10...\n...01...\n\
                          ........\n........\n........\n4\ne6\nc4\nd3\nf5\n";
/// White may play c1 and flip one disc, or h8 and flip two.
const TWO_CORNERS: &str =
    "OX------ -------- -------- ---OO--- ---OO--- -----X-- ------X- -------- O";

fn random_position(seed: u64, empties: u32) -> Othello {
    let (mut rng, mut position) = (Rng::new(seed), Othello::START);
    while position.board().empties() > empties {
        position = position.play(rng.pick(&position.legal_moves()));
    }
    position
}

#[test]
fn a_contest_turn_gets_an_offered_move_and_a_log_line_that_can_be_piped_back() {
    let turn = run(
        OTHELLO,
        "--depth 2",
        FIRST_TURN.replace("4\ne6\nc4\nd3\n", "1\n"),
    );
    assert_eq!(turn.status, Some(0));
    assert!(turn.stdout.starts_with("f5 MSG depth "), "{}", turn.stdout);
    assert_eq!(turn.stderr.lines().count(), 1);
    assert_eq!(parse_position(&turn.stderr), Ok(Othello::START));
}

#[test]
fn every_truncation_of_a_turn_names_the_missing_line() {
    let lines: Vec<&str> = FIRST_TURN.lines().collect();
    for kept in 1..lines.len() {
        let cause = format!("line {}: expected", kept + 1);
        assert_refused(
            OTHELLO,
            "--strategy random",
            lines[..kept].join("\n"),
            &cause,
        );
    }
}

#[test]
fn a_malformed_turn_names_the_line_and_what_was_expected() {
    for (good, bad, cause) in [
        ("0\n8", "2\n8", "line 1: expected the bot's id"),
        ("0\n8", "0\n10", "line 2: expected the board size"),
        ("...10...", "...1x...", "line 6: expected a row of 8 cells"),
        ("...01...", "...01....", "line 7: expected a row of 8 cells"),
        ("...10...", "........", "four centre squares"),
        (
            "\n4\n",
            "\n0\n",
            "line 11: expected the number of legal moves",
        ),
        ("d3", "a1", "line 14: expected a move that is legal"),
    ] {
        assert_refused(
            OTHELLO,
            "--strategy random",
            FIRST_TURN.replace(good, bad),
            cause,
        );
    }
}

#[test]
fn with_no_time_to_unpack_it_still_replies() {
    let mut command = Command::new(OTHELLO);
    command
        .env("BOT_FIRST_MOVE_MS", "1")
        .env("BOT_MOVE_MS", "1");
    let turns = run_command(&mut command, format!("{FIRST_TURN}{}", &FIRST_TURN[4..]));
    assert_eq!(turns.status, Some(0));
    let legal = |reply: &&str| ["e6", "c4", "d3", "f5"].contains(&&reply[..2]);
    assert_eq!(turns.stdout.lines().filter(legal).count(), 2);
}

#[test]
fn a_node_limit_and_a_seed_repeat_exactly() {
    let positions: String = (0..12)
        .map(|seed| random_position(seed, 60 - 4 * seed as u32).one_line() + "\n")
        .collect();
    for strategy in ["best", "classic", "greedy", "random"] {
        let args = format!("--strategy {strategy} --nodes 5000 --seed 3");
        let first = answers(OTHELLO, &args, &positions);
        assert_eq!(first.len(), 12);
        assert_eq!(first, answers(OTHELLO, &args, &positions));
    }
}

#[test]
fn greedy_takes_the_most_discs() {
    assert_eq!(answers(OTHELLO, "--strategy greedy", TWO_CORNERS), ["h8"]);
}

#[test]
fn solve_gives_a_finished_game_its_score_and_a_forced_pass_its_name() {
    let over = answers(OTHELLO, "solve", "e6f4e3f6g5d6e7f5c5");
    assert!(over[0].starts_with("none -64 0 "), "{over:?}");

    let stuck = (0..)
        .map(|seed| random_position(seed, 6))
        .find(|position| position.legal_moves()[..] == [PASS])
        .unwrap();
    let both = format!("{}\n{}", stuck.one_line(), stuck.play(PASS).one_line());
    let solved = answers(OTHELLO, "solve", &both);
    let value = |line: &str| line.split(' ').nth(1).unwrap().parse::<i32>().unwrap();
    assert!(solved[0].starts_with("pass "));
    assert_eq!(value(&solved[0]), -value(&solved[1]));
}

#[test]
fn analyze_scores_every_move_and_its_line_ends_on_the_best_score() {
    let position = random_position(4, 12);
    let shown = answers(OTHELLO, "analyze --depth 60", &position.one_line()).join("\n");
    assert!(shown.starts_with(&position.diagram()));
    let (_, findings) = shown.split_once("exact, in discs:\n").unwrap();
    let (scores, line) = findings.split_once("expected line: ").unwrap();
    assert_eq!(scores.lines().count(), position.legal_moves().len());

    let mut end = position;
    for name in line.split_whitespace() {
        let legal = end.legal_moves();
        end = end.play(
            *legal
                .iter()
                .find(|&&m| Othello::move_name(m) == name)
                .unwrap(),
        );
    }
    let best: i32 = scores.split_whitespace().nth(1).unwrap().parse().unwrap();
    assert!(end.legal_moves().is_empty());
    assert_eq!(2 * end.final_points()[position.mover()] as i32 - 64, best);
}

#[test]
fn a_bad_position_is_named_after_the_good_ones_are_answered() {
    let mixed = run(OTHELLO, "--strategy greedy", "start\n\nf5f5\n");
    assert_eq!((mixed.status, mixed.stdout.lines().count()), (Some(2), 1));
    assert!(mixed
        .stderr
        .contains("line 3: move 2 (f5): the square is taken"));
}

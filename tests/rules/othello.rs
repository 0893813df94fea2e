use plyground_engine::game::Position;
use plyground_engine::notation::parse_position;
use plyground_engine::othello::Othello;
use plyground_engine::random::Rng;
use plyground_games::Outcome;

use crate::naive_othello::{name, Naive};
use crate::{after, answer, start};

const BOT: &str = env!("CARGO_BIN_EXE_othello-bot");

/// Black must pass after these moves.
const BEFORE_A_PASS: &str = "d3c3b3b2f5a3a1c1";

#[test]
fn seeded_games_agree_with_the_naive_rules() {
    let (mut passes, mut draws) = (0, 0);
    for seed in 0..200 {
        let (mut naive, mut game, mut rng) = (Naive::new(), start("othello"), Rng::new(seed));
        let mut due = 0;
        while let Some(seat) = [due, 1 - due]
            .into_iter()
            .find(|&s| !naive.moves(s).is_empty())
        {
            passes += usize::from(seat != due);
            let moves = naive.moves(seat);
            let listed: String = moves.iter().map(|&square| name(square) + "\n").collect();
            assert_eq!(game.to_act(), Some(seat), "seed {seed}");
            let expected = format!("{}{}\n{listed}", naive.rows(), moves.len());
            assert_eq!(
                game.turn_input(&game.legal_moves()),
                expected,
                "seed {seed}"
            );
            let square = rng.pick(&moves);
            naive.play(seat, square);
            game.apply(&name(square)).unwrap();
            due = 1 - seat;
        }
        assert_eq!(
            game.outcome(),
            Some(Outcome::by_score(naive.points())),
            "seed {seed}"
        );
        draws += usize::from(naive.points() == [32, 32]);
    }
    assert!(passes > 0 && draws > 0, "{passes} passes, {draws} draws");
}

#[test]
fn perft_gives_the_known_counts() {
    let counts = [
        4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571056, 212258216,
    ];
    for (depth, count) in (1..).zip(counts) {
        assert_eq!(Othello::START.perft(depth), count, "depth {depth}");
    }
}

#[test]
fn a_wipe_out_ends_the_game_and_takes_the_empty_squares() {
    let game = after("othello", "e6f4e3f6g5d6e7f5c5");
    assert_eq!(game.frame(None)["discs"], serde_json::json!([13, 0]));
    assert_eq!(
        game.outcome(),
        Some(Outcome {
            winner: Some(0),
            score: Some([64, 0])
        })
    );
    assert_eq!(answer(BOT, "e6f4e3f6g5d6e7f5c5"), "none");
}

#[test]
fn a_list_that_stops_before_a_pass_is_answered_with_pass() {
    assert_eq!(answer(BOT, BEFORE_A_PASS), "pass");
    for spelling in ["pass", "PA", "--"] {
        let list = format!("{BEFORE_A_PASS} {spelling}");
        let position: Othello = parse_position(&list).unwrap();
        assert_eq!(position.mover(), 1);
        let legal: Vec<_> = position
            .legal_moves()
            .into_iter()
            .map(Othello::move_name)
            .collect();
        assert!(legal.contains(&answer(BOT, &list)), "{list}");
    }
}

#[test]
fn the_referee_does_not_call_a_bot_that_has_to_pass() {
    let game = after("othello", BEFORE_A_PASS);
    assert_eq!(game.to_act(), Some(1));
    assert_eq!(game.frame(None)["passed"], 0);
}

#[test]
fn replies_follow_the_contests_rules() {
    for (reply, message) in [
        ("d3", None),
        ("  D3 ", None),
        ("d 3", None),
        ("\td\x0b\t3\x0c", None),
        ("EXPERT d3", None),
        ("d EXPERT 3EXPERT", None),
        ("d3 MSG hello MSG", Some("hello MSG")),
        ("EXPERT D3 MSG <b>", Some("<b>")),
    ] {
        let played = start("othello").apply(reply).unwrap();
        assert_eq!(
            (played.name.as_str(), played.message.as_deref()),
            ("d3", message)
        );
    }
    for reply in [
        "d3 hello",
        "d3 msg hello",
        "d3d3",
        "d3\u{a0}",
        "expert d3",
        "pass",
        "a1",
        "d4",
        "EXPERT",
        "MSG d3",
    ] {
        assert!(start("othello").apply(reply).is_err(), "{reply}");
    }
}

#[test]
fn an_expert_hears_the_opponents_moves_or_a_pass() {
    let mut game = start("othello");
    let mut heard = Vec::new();
    for square in ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1", "e3"] {
        game.apply(&format!("EXPERT {square}")).unwrap();
        heard.push(game.turn_input(&[]).lines().nth(8).unwrap().to_string());
    }
    assert_eq!(
        heard[..2],
        ["0", "c3;"],
        "white has not asked by its first turn"
    );
    assert_eq!(heard[7..], ["pass;", "c1;e3;"]);
}

#[test]
#[ignore = "needs WTHOR_GAMES, a file with a game's moves and black's discs on each line"]
fn tournament_games_replay_to_their_scores() {
    let games = std::fs::read_to_string(std::env::var("WTHOR_GAMES").unwrap()).unwrap();
    assert!(!games.is_empty());
    for line in games.lines() {
        let (moves, black) = line.split_once('\t').unwrap();
        let mut game = start("othello");
        for start in (0..moves.len()).step_by(2) {
            game.apply(&moves[start..start + 2])
                .unwrap_or_else(|why| panic!("{line}: {why}"));
        }
        let black: i64 = black.parse().unwrap();
        assert_eq!(
            game.outcome(),
            Some(Outcome::by_score([black, 64 - black])),
            "{line}"
        );
    }
    println!("{} games replay to their scores", games.lines().count());
}

//! `othello-js:FILE` under Node.

use serde_json::json;

use crate::lab::{assert_has, Lab, PATIENT};

/// A lab with the sample AIs.
fn lab_with_ais() -> Lab {
    let lab = Lab::new();
    lab.write("look ahead.js", include_str!("ais/lookahead.js"));
    lab.write("first.js", include_str!("ais/first.js"));
    lab
}

#[test]
#[ignore = "needs Node; .ci/checks/othello-js runs it"]
fn an_ais_tree_follows_the_rules_and_its_games_repeat() {
    use plyground_engine::game::Position;
    use plyground_engine::{notation::parse_position, othello::Othello};

    let lab = lab_with_ais();
    let line = format!("match othello 'ai=othello-js:look ahead.js' random --seed 1 {PATIENT}");
    assert_eq!(
        lab.json(&format!("{line} --out a"))["faults"],
        json!([0, 0])
    );
    lab.ok(&format!("{line} --out b"));
    assert_eq!(lab.games(&["a"]), lab.games(&["b"]));

    // The AI logs each of its moves with the discs that it would then have.
    let mut compared = 0;
    for game in plyground_journal::file::JournalReader::open(&lab.path("a")).unwrap() {
        let game = game.unwrap();
        let mut moves = game.opening.concat();
        for turn in &game.turns {
            if game.players[turn.seat] == 0 {
                let mut position: Othello = parse_position(&moves).unwrap();
                if position.mover() != turn.seat {
                    position = position.play(plyground_engine::othello::PASS);
                }
                let entry = |square| {
                    let discs = position.play(square).discs(turn.seat).count_ones();
                    format!("{}:{discs}", Othello::move_name(square))
                };
                let expected: Vec<_> = position.legal_moves().into_iter().map(entry).collect();
                assert_eq!(turn.stderr.trim(), expected.join(" "));
                compared += 1;
            }
            moves += turn.played.as_ref().unwrap();
        }
    }
    assert!(compared > 30);
}

#[test]
#[ignore = "needs Node; .ci/checks/othello-js runs it"]
fn an_ai_has_the_librarys_public_members_and_jquerys_loops() {
    let lab = lab_with_ais();
    lab.write("members.js", include_str!("ais/members.js"));
    lab.ok(&format!(
        "match othello othello-js:members.js random --games 1 --out j {PATIENT}"
    ));
    let replay = lab.ok("replay j");
    for line in [
        "names d3,c4,f5,e6,Pass",
        "discs white,black,black,white of 64",
        "judged 0,1,-1",
        "each 0=a=a,1=b=b,k=v=v",
        "grep 2,4 and 1,3",
    ] {
        assert_has(&replay, line);
    }
}

#[test]
#[ignore = "needs Node; .ci/checks/othello-js runs it"]
fn a_file_that_cannot_play_is_refused_before_any_game() {
    let lab = lab_with_ais();
    let line = "match othello othello-js:ai.js random";
    lab.refuses(line, "cannot read ai.js");
    for (source, cause) in [
        ("\nothello.register(", "ai.js:2"),
        ("var a = 1", "does not call othello.registerAI"),
        ("othello.makeAI('mcts-8')", "that library's own AIs"),
        ("$.ajax()", "$.ajax is not a function"),
    ] {
        lab.write("ai.js", source);
        lab.refuses(line, cause);
    }
    lab.refuses(
        "match score4 othello-js:first.js random",
        "plays othello, not score4",
    );
}

#[test]
#[ignore = "needs Node; .ci/checks/othello-js runs it"]
fn an_ai_that_returns_no_move_forfeits_with_the_cause() {
    let lab = lab_with_ais();
    lab.write(
        "ai.js",
        "othello.registerAI({findTheBestMove: () => ({x: 0, y: 0})})",
    );
    lab.ok(&format!(
        "match othello othello-js:ai.js random --games 1 --out j {PATIENT}"
    ));
    assert_has(&lab.ok("replay j"), "did not return one of tree.moves");
}

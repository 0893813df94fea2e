//! Repeated games decide nothing, and games that differ do, however little the referee prints.

use serde_json::{json, Value};

use super::lab_with;
use crate::lab::{assert_has, PATIENT};

const MATCH: &str = "match --external ./judge './timed 7' './timed 5' --sprt 0,300 --seed 1";
const HIGHER_WINS: &str = "if $reply1 = 7 (say 1 0) else (say 0 1)";

/// The bots always play the same move, with a message that is never the same.
fn run(referee: &str, options: &str) -> Value {
    let lab = lab_with(referee);
    lab.mock("timed", "loop (read; log $pid; say $1 MSG $pid)");
    let report = lab.json(&format!("{MATCH} {options} --out j"));
    assert_eq!(report["sprt"], lab.json("report j")["sprt"]);
    report
}

#[test]
fn one_game_played_over_and_over_decides_nothing() {
    let turns = "say ###Input 0; say go; say ###Output 0 1; read";
    let host = format!("read; {turns}; say ###End 0 1");
    for (referee, options) in [
        (format!("ask-bots go; {HIGHER_WINS}; say $6"), String::new()),
        ("ask-bots go; say $reply1".into(), "--seats 1".into()),
        (host, format!("--external-mode stdio {PATIENT}")),
    ] {
        let report = run(&referee, &options);
        let sprt = &report["sprt"];
        assert_eq!(
            [&sprt["decision"], &sprt["stalled"]],
            [&json!(null), &json!(true)]
        );
        assert!(report["elo_error"].is_null() && report["difference_error"].is_null());
        assert_has(
            report["warnings"][0].as_str().unwrap(),
            "20 of 21 pairs repeat",
        );
    }
}

#[test]
fn games_that_differ_only_in_their_input_are_decided() {
    let report = run(&format!("ask-bots $6; {HIGHER_WINS}"), "");
    assert_eq!(report["sprt"]["decision"], "H1");
    assert_eq!(report["warnings"], json!([]));
}

#[test]
fn games_that_differ_only_in_a_luck_that_no_bot_sees_are_decided() {
    let upset = "count games; if $count = 3 (say 0 1; exit 0)";
    let report = run(&format!("ask-bots go; {upset}; {HIGHER_WINS}"), "--jobs 1");
    assert_eq!(report["sprt"]["decision"], "H1");
}

#[test]
fn a_league_gives_no_interval_for_repeats() {
    for (question, has_interval) in [("go", false), ("$6", true)] {
        let lab = lab_with(&format!("ask-bots {question}; say 1 0"));
        lab.ok("league new arena --external ./judge --seed 1");
        lab.ok("league add arena a './talker 7'");
        lab.ok("league add arena b './talker 5'");
        let standings = lab.json("league run arena --games 8");
        assert_eq!(
            standings["ratings"][0]["elo_error"].is_number(),
            has_interval
        );
    }
}

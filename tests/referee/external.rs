//! Other referees under this one, and this one under other tools.

mod args;
mod faults;
mod repeats;
mod seats;
mod solo;
mod stdio;

use serde_json::{json, Value};

use crate::lab::{assert_has, Lab, PATIENT, REFEREE};

/// A folder with two players, `./a` and `./b`, that no mock referee starts.
fn lab_with_players() -> Lab {
    let lab = Lab::new();
    lab.mock("a", "exit 1");
    lab.mock("b", "exit 1");
    lab
}

/// A folder with this referee as `./judge`, and two bots that print their argument:
/// `./bot` once, and `./talker` for each line that it reads.
fn lab_with(referee: &str) -> Lab {
    let lab = Lab::new();
    lab.mock("judge", referee);
    lab.mock("bot", "say $1");
    lab.mock("talker", "loop (read; say $1)");
    lab
}

/// The arguments of the command that a shown game offers for playing it again.
fn replay_command(shown: &str) -> &str {
    let mut lines = shown.lines();
    lines
        .find_map(|line| line.strip_prefix("Play it again: referee "))
        .unwrap()
}

#[test]
fn an_external_referee_gets_the_contracts_arguments_and_warnings_change_nothing() {
    let lab = lab_with_players();
    let warnings = "say WARNING: 3 things; log more";
    let scores = "count games; if $count = 1 (say 7; say -1) else (say 2; say 9)";
    lab.mock(
        "judge",
        &format!("append calls $arguments; {warnings}; {scores}; say seed=1"),
    );
    let report = lab.json("match --external ./judge ./a './b -x' --jobs 1 --out j");
    assert_eq!(report["wins"], json!([2, 0]));
    assert_eq!(report["marks"], json!([0, 1]));
    let seed = lab.games(&["j"])[0]["referee_seed"].as_i64().unwrap();
    assert!(i32::try_from(seed).is_ok());
    let calls = lab.read("calls");
    assert_eq!(calls.lines().count(), 2);
    for (call, [first, second]) in calls.lines().zip([["a", "b -x"], ["b -x", "a"]]) {
        assert!(call.starts_with("-p1 ") && call.ends_with(&format!("/{second} -d seed={seed}")));
        assert_has(call, &format!("/{first} -p2 "));
    }
    assert_has(&lab.ok("replay j --game 2"), "./a (player 2) wins, 9 to 2");
}

#[test]
fn a_referee_that_always_fails_ends_the_run() {
    let lab = lab_with_players();
    for (options, cause) in [
        ("--sprt 0,5", "10 games in a row"),
        ("", "no game could be scored"),
    ] {
        let ran = lab.run(&format!("match --external ./a ./b ./b {options}"));
        assert_eq!(ran.status, Some(1));
        assert_has(&ran.stderr, cause);
    }
    lab.refuses(
        "match --external ./missing ./b ./b",
        "./missing does not exist",
    );
    lab.refuses(
        "match --external ./a ./missing ./b",
        "./missing does not exist",
    );
    lab.refuses("match --external ./a ./b ./b --move-ms 5", "its own times");
}

#[test]
fn judge_serves_as_an_external_referee() {
    let lab = Lab::new();
    let judge = format!("'{REFEREE}' judge tictactoe --for brutaltester {PATIENT}");
    let report = lab.json(&format!(
        "match --external \"{judge}\" best random --sprt 0,300 --seed 1"
    ));
    assert_eq!(
        (&report["sprt"]["decision"], &report["wins"][1]),
        (&json!("H1"), &json!(0))
    );
}

#[test]
fn judge_speaks_each_tools_contract_and_keeps_stderr_silent() {
    let lab = Lab::new();
    lab.mock("bot", "log complaint; exit 1");
    let judge = |options: &str| {
        let ran = lab.run(&format!(
            "judge othello -p1 ./bot -p2 random {PATIENT} {options}"
        ));
        assert_eq!((ran.status, ran.stderr.as_str()), (Some(0), ""));
        ran.stdout
    };
    assert_eq!(judge("--for brutaltester -d seed=5 -l log"), "-1\n1\n");
    assert_has(&lab.ok("replay log"), "complaint");
    assert_eq!(
        judge("--for psyleague").parse::<Value>().unwrap(),
        json!({"ranks": [1, 0], "errors": [1, 0], "test_data": {}, "player_data": [{}, {}]})
    );
    assert_eq!(
        judge("--for cgarena -seed -9223372036854775808")
            .parse::<Value>()
            .unwrap(),
        json!({"ranks": [1, 0], "errors": [1, 0], "attributes": []})
    );
}

#[test]
fn both_ways_to_give_judge_a_seed_play_the_same_game() {
    let lab = Lab::new();
    let line = format!("judge othello --for brutaltester -p1 random -p2 greedy {PATIENT}");
    for (log, seed) in [
        ("a", "-d seed=-5"),
        ("b", "-seed 6"),
        ("b", "-seed -5"),
        ("c", "-seed 6"),
    ] {
        lab.ok(&format!("{line} {seed} -l {log}"));
    }
    assert_eq!(lab.games(&["a"]), lab.games(&["b"]));
    assert_ne!(lab.games(&["a"]), lab.games(&["c"]));
}

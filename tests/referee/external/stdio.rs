//! The `stdio` protocol, in which the bots run under this referee's limits.

use serde_json::json;

use super::{lab_with, replay_command};
use crate::lab::{assert_has, PATIENT};

const STDIO: &str = "match --external ./judge --external-mode stdio --jobs 1";

#[test]
fn any_number_of_seats_plays_and_only_the_seeded_mode_sends_the_seed() {
    for (mode, seats) in [
        ("stdio", 2),
        ("stdio-seeded", 2),
        ("stdio", 3),
        ("stdio-seeded", 8),
    ] {
        let lab = lab_with("write-arguments arguments; hear-into heard; host-bots 2 0");
        let options = format!("--external-mode {mode} --seats {seats} {PATIENT} --jobs 1 --out j");
        let report = lab.json(&format!(
            "match --external ./judge './talker 5' './talker 3' {options}"
        ));
        assert_eq!(report["wins"], json!([seats, 0]));
        assert!(report["median_ms"][0].is_number());
        let seed = format!("###Seed {}\n", lab.games(&["j"])[0]["referee_seed"]);
        let seed = if mode == "stdio" { "" } else { &seed };
        assert!(lab
            .read("heard")
            .starts_with(&format!("{seed}###Start {seats}\n5\n3\n")));
        assert_eq!(lab.read("arguments").trim(), "");
    }
}

#[test]
fn lines_pass_both_ways_as_they_are_and_the_log_has_them_all() {
    let input =
        "say ###Input 0; say size 2; say ###Input 1; say hello; say ###Input 0; say ####; say ''";
    let lab = lab_with(&format!(
        "read; {input}; say ###Output 0 2; hear-into got; read; read; say ###End 01"
    ));
    lab.mock(
        "two",
        "hear-into heard; read; read; read; log thinking; say MOVE 1; say WAIT; hang",
    );
    let report = lab.json(&format!(
        "{STDIO} ./two ./talker --games 1 --logs logs --out j {PATIENT}"
    ));
    assert_eq!(report["draws"], 1);
    assert_eq!(
        [lab.read("heard"), lab.read("got")],
        ["size 2\n####\n\n", "MOVE 1\nWAIT\n"]
    );
    let shown = lab.ok("replay j");
    for part in [
        "stderr: thinking",
        "referee: ###Output 0 2\n  seat 0: MOVE 1\n  seat 0: WAIT",
    ] {
        assert_has(&shown, part);
    }
    assert_has(&lab.ok(replay_command(&shown)), "Result: a draw");
}

#[test]
fn a_bot_that_breaks_a_limit_or_a_rule_loses_with_its_verdict() {
    for (script, limits, kind, words) in [
        (
            "read; hang",
            "--move-ms 300,60000 --first-move-ms 300,60000",
            "late",
            "after 300 ms",
        ),
        (
            "read; log index out of range; exit 3",
            PATIENT,
            "crashed",
            "stderr: index out of range",
        ),
        (
            "hog 300; loop (read; say 9)",
            "--move-ms 60000 --memory-mb 100",
            "out-of-memory",
            "100 MB",
        ),
        (
            "loop (read; say nine)",
            PATIENT,
            "disqualified",
            "InvalidInput nine",
        ),
    ] {
        for seats in [2, 3] {
            let lab = lab_with("host-bots 3 0");
            lab.mock("bad", &format!("append pids $pid; {script}"));
            let report = lab.json(&format!(
                "{STDIO} ./bad './talker 1' --seats {seats} {limits} --out j"
            ));
            assert_eq!(report["fault_kinds"], json!([{kind: seats}, {}]));
            assert_eq!(report["score"], 0.0);
            assert_has(&lab.ok("report j"), words);
            lab.assert_all_gone();
        }
    }
}

#[test]
fn a_referee_that_chokes_on_a_silent_bot_does_not_save_it() {
    let lab = lab_with("read; say ###Output 0 1; read; exit 1");
    lab.mock("quits", "exit 1");
    lab.ok(&format!(
        "{STDIO} ./quits ./talker --seats 3 --games 1 --out j {PATIENT}"
    ));
    assert_eq!(lab.games(&["j"])[0]["ranks"], json!([2, 0, 0]));
}

#[test]
fn a_referee_that_fails_voids_its_game_with_the_cause_and_leaves_nothing_behind() {
    for (failure, limit, cause) in [
        (
            "log java.lang.Error: boom; exit 1",
            60000,
            "status 1; its stderr has: java.lang.Error: boom",
        ),
        ("exit 0", 60000, "exited before ###End"),
        (
            "say ###End 1",
            60000,
            "\"###End 1\", which does not fit 2 seats",
        ),
        ("say ###Output 2 1", 60000, "does not fit 2 seats"),
        (
            "say ###Input 0; flood stdout 'more and more\n'",
            60000,
            "flooded",
        ),
        ("hang", 2000, "did not finish in 2 s"),
    ] {
        let turn = "say ###Input 0; say go; say ###Output 0 1; read";
        let lab = lab_with(&format!("append pids $pid; read; {turn}; {failure}; hang"));
        lab.mock("first", "append pids $pid; loop (read; say 1)");
        let ran = lab.run(&format!(
            "{STDIO} ./first ./talker --games 1 --external-ms {limit} {PATIENT}"
        ));
        assert_eq!(ran.status, Some(1), "{}", ran.stdout);
        assert_has(&ran.stdout, cause);
        lab.assert_all_gone();
    }
}

#[test]
fn options_that_this_protocol_cannot_serve_are_refused() {
    let lab = lab_with("host-bots 1 0");
    for (option, cause) in [
        ("--seats 1", "no scores"),
        ("--lower-is-better", "no scores"),
        ("--openings none", "its own openings"),
    ] {
        lab.refuses(&format!("{STDIO} ./talker ./talker {option}"), cause);
    }
}

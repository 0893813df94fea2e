//! A fault is a death that was seen, or a timeout or an invalid move that the referee names.

use serde_json::{json, Value};

use super::lab_with;
use crate::lab::{assert_has, Lab, PATIENT};

const MATCH: &str = "match --external ./judge 'good=./talker 5' bad=./bad --jobs 1";
const ASKS: &str = "ask-bots go; say $reply1 $reply2";

fn lab_with_bad(referee: &str, bad: &str) -> Lab {
    let lab = lab_with(referee);
    lab.mock("bad", bad);
    lab
}

fn tally(report: &Value) -> Value {
    json!([report["wins"], report["fault_kinds"], report["marks"]])
}

#[test]
fn a_crash_is_a_fault_whatever_the_score_and_its_error_is_quoted() {
    for end in ["exit 3", "abort"] {
        let crash = format!("read; log IndexError: no such cell; {end}");
        let lab = lab_with_bad(ASKS, &crash);
        let report = lab.json(&format!("{MATCH} --out j"));
        assert_eq!(report["fault_kinds"], json!([{}, {"crashed": 2}]));
        assert_has(&lab.ok("report j"), "after IndexError: no such cell");
        assert_has(&lab.ok("replay j"), "(player 2):\n  IndexError");
    }
    for bad in ["exit 1", "exit 0"] {
        let lab = lab_with_bad("score-bots 0", bad);
        let report = lab.json("match --external ./judge './bot 5' ./bad");
        assert_eq!(
            tally(&report),
            json!([[2, 0], [{}, {"crashed": 2}], [0, 0]])
        );
    }
}

#[test]
fn a_bot_that_dies_of_the_games_end_has_no_fault() {
    for options in ["", "--lower-is-better"] {
        let lab = lab_with_bad(ASKS, "read; say 0; drain; log EOFError; exit 1");
        let report = lab.json(&format!("{MATCH} {options}"));
        assert_eq!(report["faults"], json!([0, 0]));
        // The second seat is never asked, since the first has crashed.
        lab.mock("crashes", "read; exit 1");
        lab.mock("waits", "drain; exit 1");
        let line = format!("match --external ./judge ./crashes ./waits --games 1 {options}");
        assert_eq!(lab.json(&line)["faults"], json!([1, 0]));
    }
}

#[test]
fn where_lower_is_better_a_failure_does_not_win_by_its_score_of_0() {
    for (referee, bad, good) in [
        ("ask-bots go; say $reply1", "read; exit 1", "./talker 5"),
        ("score-bots 0", "say 0; exit 1", "./bot 5"),
    ] {
        let lab = lab_with_bad(referee, bad);
        let line = format!("match --external ./judge '{good}' ./bad --seats 1 --lower-is-better");
        assert_eq!(
            tally(&lab.json(&line)),
            json!([[1, 0], [{}, {"crashed": 1}], [0, 0]])
        );
    }
    let lab = lab_with_bad(ASKS, "read; exit 1");
    assert_eq!(
        lab.json(&format!("{MATCH} --lower-is-better"))["wins"],
        json!([2, 0])
    );
}

#[test]
fn the_sdks_log_names_timeouts_and_invalid_moves() {
    let tooltip = |text: &str| json!({"tooltips": [{"text": text, "event": 1, "turn": 4}]});
    let summary = |first: &str, last: &str| json!({"summaries": [first, last, null, ""]});
    for (log, score, kinds) in [
        (tooltip("$1 timeout!"), 3, json!({"late": 1})),
        (
            tooltip("Invalid input: got timeout"),
            0,
            json!({"disqualified": 1}),
        ),
        (tooltip("$1 has no moves"), 0, json!({})),
        (
            summary("", "$0 waits\n¤RED¤$1: illegal move§RED§"),
            0,
            json!({"disqualified": 1}),
        ),
        (summary("", "$1: invalid order skipped"), 3, json!({})),
        (
            summary("$1: invalid order skipped", "$0 wins"),
            0,
            json!({}),
        ),
    ] {
        let lab = lab_with_bad(&format!("say 5 {score}; write $8 $SDK_LOG"), "exit 1");
        let line = format!("{MATCH} --games 1 --logs logs --json");
        let mut command = lab.command(crate::lab::REFEREE);
        let command = command.args(shlex::split(&line).unwrap());
        let output = command.env("SDK_LOG", log.to_string()).output().unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(report["fault_kinds"], json!([{}, kinds]), "{log}");
    }
}

#[test]
fn a_plain_defeat_is_counted_and_quoted_apart_from_the_faults() {
    let stdio = format!("--external-mode stdio {PATIENT}");
    let bomb = "###Error 1 Lost hit by bomb";
    for (referee, options, words) in [
        ("say 10 -1".into(), "", "got a score of -1"),
        (
            "say 10 -100000000".into(),
            "--lower-is-better",
            "of -100000000",
        ),
        (format!("say 1 0; log {bomb}"), "", "hit by bomb"),
        (
            format!("read; say {bomb}; say ###End 0 1"),
            &stdio,
            "hit by bomb",
        ),
        (
            format!("read; log {bomb}; say ###End 0 1"),
            &stdio,
            "hit by bomb",
        ),
    ] {
        let lab = lab_with_bad(&referee, "hang");
        let report = lab.json(&format!("{MATCH} --games 1 --out j {options}"));
        assert_eq!(tally(&report), json!([[1, 0], [{}, {}], [0, 1]]));
        assert_eq!(report["verdicts"], json!([]));
        assert_has(
            report["marked_games"][0]["verdict"].as_str().unwrap(),
            words,
        );
        assert_has(&lab.ok("report j"), "for bad, with no fault seen: 1");
        lab.write("params", "BID, int, 5, 0, 100");
        let line = "tune --external ./judge './bot {BID}' --params params --games 12";
        assert_eq!(lab.json(&format!("{line} {options}"))["games"], 12);
    }
}

#[test]
#[cfg(unix)]
fn a_bot_that_we_cannot_start_stops_the_run_and_loses_nothing() {
    use std::os::unix::fs::PermissionsExt;

    let lab = lab_with("score-bots 0");
    lab.write("bad", "#!/no/such/interpreter\n");
    std::fs::set_permissions(lab.path("bad"), PermissionsExt::from_mode(0o755)).unwrap();
    lab.refuses(&format!("{MATCH} --out j"), "cannot start");
    assert!(lab.games(&["j"]).is_empty());
}

#[test]
fn a_java_referee_that_lacks_add_opens_is_not_waited_for() {
    let cause = "java.lang.reflect.InaccessibleObjectException: no opens java.lang";
    let trace = format!("log Exception in thread Thread-0 Error; log Caused by: {cause}; hang");
    let lab = lab_with_bad(&trace, "hang");
    for part in [cause, "--add-opens java.base/java.lang=ALL-UNNAMED"] {
        lab.refuses(&format!("{MATCH} --external-ms 4000000000"), part);
    }
}

#[test]
fn an_sdk_referee_whose_thread_of_rules_has_died_is_not_waited_for() {
    let frame = "com.codingame.gameengine.runner.RefereeAgent$1.run";
    let lab = lab_with("log Exception in thread T OutOfMemoryError; log '\tat' $1; hang");
    let line = format!("match --external './judge {frame}' ./bot ./bot --games 1");
    assert_has(
        &lab.run(&line).stdout,
        "crashed, and hung; its stderr has: Exception in thread T OutOfMemoryError",
    );
}

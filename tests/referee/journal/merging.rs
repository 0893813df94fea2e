//! Several journals, or too little of one, and runs that grow.

use serde_json::{json, Value};

use super::{VERSION_1, VERSION_1_RUN};
use crate::lab::{assert_has, result, Lab, PATIENT};

fn tictactoe(options: &str) -> String {
    format!("match tictactoe best random --seed 3 --jobs 1 {PATIENT} {options}")
}

fn keep_games(lab: &Lab, journal: &str, games: usize) {
    let text = lab.read(journal);
    let lines = text.split_inclusive('\n').take(1 + games);
    lab.write(journal, lines.collect::<String>());
}

fn warnings(report: &Value) -> String {
    report["warnings"].to_string()
}

#[test]
fn different_games_under_one_number_are_an_error_that_names_both_files() {
    let lab = Lab::new();
    lab.write("first", VERSION_1);
    lab.write("slower", VERSION_1.replace("\"ms\":", "\"ms\":1"));
    assert_eq!(lab.json("report first slower")["games"], 4);
    for (old, new) in [
        ("\"move\":\"f7\"", "\"move\":\"g7\""),
        ("\"winner\":1", "\"winner\":0"),
    ] {
        lab.write("second", VERSION_1.replacen(old, new, 1));
        lab.refuses(
            "report first second",
            "first and second hold different games as game",
        );
    }
}

#[test]
fn all_that_is_missing_is_said_on_stderr_and_in_json() {
    let lab = Lab::new();
    for shard in 1..=2 {
        lab.ok(&tictactoe(&format!(
            "--games 20 --shard {shard}/2 --out {shard}"
        )));
    }
    assert!(!warnings(&lab.json("report 1 2")).contains("not complete"));
    assert_has(
        &warnings(&lab.json("report 1")),
        "shards of this run are missing",
    );
    keep_games(&lab, "2", 0);
    assert_has(&lab.run("report 1 2").stderr, "10 of 20 games");
    lab.write("2", lab.read("2") + "{\"game\":3,");
    let found = warnings(&lab.json("report 1 2"));
    for part in [
        "10 of 20 games",
        "2 holds 0 of 10 games",
        "the last line of 2 is cut short",
    ] {
        assert_has(&found, part);
    }
}

#[test]
fn an_sprt_decides_nothing_beyond_a_missing_game() {
    let lab = Lab::new();
    for shard in 1..=2 {
        lab.ok(&tictactoe(&format!(
            "--games 40 --sprt -100,100 --shard {shard}/2 --out {shard}"
        )));
    }
    let whole = lab.json("report 1 2");
    assert_eq!(whole["sprt"]["decision"], "H1");
    keep_games(&lab, "2", 18);
    assert_eq!(
        lab.json("report 1 2"),
        whole,
        "games after the decision are not missed"
    );
    keep_games(&lab, "2", 0);
    let report = lab.json("report 1 2");
    assert!(report["llr"].as_f64().unwrap() > 2.95 && report["sprt"]["decision"].is_null());
    assert_has(&warnings(&report), "20 of 40 games");
}

#[test]
fn bounds_of_any_precision_resume() {
    let lab = Lab::new();
    for bound in [
        "11.313708498984761",
        "0.30000000000000004",
        "9.999999999999998",
    ] {
        let line = tictactoe(&format!(
            "--games 2 --sprt 0,{bound} --out {bound} --resume"
        ));
        assert_eq!(lab.json(&line), lab.json(&line));
    }
}

#[test]
fn a_run_resumes_to_a_greater_length_and_merges_with_its_earlier_self() {
    let lab = Lab::new();
    let whole = lab.json(&tictactoe("--games 12 --out whole"));
    lab.ok(&tictactoe("--games 3 --out j"));
    let before = lab.read("j");
    lab.write("earlier", &before);
    assert_eq!(
        result(&lab.json(&tictactoe("--games 12 --out j --resume"))),
        result(&whole)
    );
    assert_has(&lab.read("j"), before.split_once('\n').unwrap().1);
    assert_eq!(lab.games(&["j"]), lab.games(&["whole"]));
    assert_eq!(result(&lab.json("report earlier j")), result(&whole));
}

#[test]
fn an_sprt_that_reached_its_cap_resumes_without_one() {
    let lab = Lab::new();
    lab.ok(&tictactoe("--sprt -100,100 --games 2 --out j"));
    let report = lab.json(&tictactoe("--sprt -100,100 --out j --resume"));
    assert_eq!(report["sprt"]["decision"], "H1");
    assert_eq!(result(&lab.json("report j")), result(&report));
}

#[test]
fn a_journal_that_holds_no_game_takes_any_settings() {
    let lab = Lab::new();
    let header_end = VERSION_1.find('\n').unwrap();
    for length in [header_end, header_end + 1, header_end + 50] {
        lab.write("j", &VERSION_1[..length]);
        lab.ok(&tictactoe("--out j --resume"));
        let report = lab.json("report j");
        assert_eq!(
            [&report["game"], &report["games"]],
            [&json!("tictactoe"), &json!(2)]
        );
    }
}

#[test]
fn version_1_journals_open_whole_and_a_resume_says_why_it_cannot_be_made() {
    let lab = Lab::new();
    lab.mock("new", "loop (play)");
    lab.mock("judge", "say 1 0");
    let external = include_str!("../journals/version-1-external.jsonl");
    let external_run = "match --external ./judge a=./new b=./new";
    for (journal, run, wins) in [
        (VERSION_1, VERSION_1_RUN, [2, 1]),
        (external, external_run, [3, 0]),
    ] {
        lab.write("j", journal);
        assert_eq!(lab.json("report j")["wins"], json!(wins));
        assert_eq!(lab.ok("replay j --list").lines().count(), 4);
        lab.refuses(
            &format!("{run} --games 6 --out j --resume"),
            "was stored by an earlier release",
        );
        assert_eq!(lab.read("j"), journal);
    }
}

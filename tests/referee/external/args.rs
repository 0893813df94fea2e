//! The `args` protocol: scores, seeds, logs and failures.

use serde_json::json;

use super::{lab_with, replay_command};
use crate::lab::assert_has;

const MATCH: &str = "match --external ./judge 'a=./bot 5' 'b=./bot 3' --jobs 1";

#[test]
fn the_scores_are_the_first_whole_numbers_however_they_are_laid_out() {
    for (script, data) in [
        ("say 5; say 3; say 1234", json!(["1234"])),
        ("say 5 3", json!(null)),
        (
            "say '  5\t3  turns=9'; say seen 7",
            json!(["turns=9", "seen 7"]),
        ),
        ("bytes 35 0d 0a 0d 0a 33", json!(null)),
        (
            "say WARNING: 9 things; say 2026-01-01 8; say 5; say oops 4; say 3",
            json!(null),
        ),
    ] {
        let lab = lab_with(script);
        let report = lab.json(&format!("{MATCH} --games 1 --out j"));
        assert_eq!(report["wins"], json!([1, 0]), "{script}");
        let game = &lab.games(&["j"])[0];
        assert_eq!([&game["score"], &game["data"]], [&json!([5, 3]), &data]);
    }
}

#[test]
fn a_failure_quotes_the_exception_and_not_its_frames() {
    let frames = "repeat 60 (log '\tat com.codingame.game.Referee.init(Referee.java:42)')";
    let exception = "java.lang.IllegalStateException: no such league";
    let lab = lab_with(&format!(
        "log Exception in thread main {exception}; {frames}; exit 1"
    ));
    let ran = lab.run(MATCH);
    assert_eq!(ran.status, Some(1));
    assert_has(&ran.stdout, exception);
    assert!(!ran.stdout.contains("Referee.java"), "{}", ran.stdout);
}

#[test]
fn a_bot_whose_path_has_a_space_plays() {
    let lab = lab_with("score-bots 0");
    lab.mock("my bots/new bot", "say 9");
    let report = lab.json("match --external ./judge \"'./my bots/new bot'\" './bot 3'");
    assert_eq!(
        [&report["wins"], &report["faults"]],
        [&json!([2, 0]), &json!([0, 0])]
    );
}

#[test]
fn a_referee_that_reports_another_seed_brings_a_warning() {
    let report = lab_with("score-bots 0; say seed=77").json(MATCH);
    let warning = report["warnings"][0].as_str().unwrap();
    assert_has(warning, "seed=77");
    assert_has(warning, "{seed}");
    let report = lab_with("score-bots 0; say seed=$seed").json(MATCH);
    assert_eq!(report["warnings"], json!([]));
}

#[test]
fn the_seed_and_the_log_go_where_the_command_says() {
    let lab = lab_with("append calls $arguments; write $4 played $2; score-bots 0");
    let line = MATCH.replace("./judge", "'./judge -seed {seed} -log {log}'");
    lab.refuses(&line, "add --logs DIR");
    lab.ok(&format!("{line} --games 4 --logs logs --out j"));
    let calls = lab.read("calls");
    assert!(
        !calls.contains(" -d ") && !calls.contains(" -l "),
        "{calls}"
    );
    let games = lab.games(&["j"]);
    let seeds: Vec<_> = games.iter().map(|game| &game["referee_seed"]).collect();
    assert!(seeds[0] == seeds[1] && seeds[1] != seeds[2]);
    for game in &games {
        let log = lab.read(game["log"].as_str().unwrap());
        assert_eq!(log, format!("played {}\n", game["referee_seed"]));
    }
    lab.ok(&format!("{line} --games 4 --logs logs"));
    let logs = std::fs::read_dir(lab.path("logs")).unwrap();
    assert_eq!(logs.count(), 8, "two runs share no log");
}

#[test]
fn replay_shows_all_about_a_loss_and_a_command_that_plays_it_again() {
    let sdk_log = r#"{"errors":{"0":["fine\n",null],"1":[null,"lost my way\n"]},"summaries":["","no move\n"]}"#;
    let lab = lab_with(&format!(
        "score-bots 1; say seed=$seed; log careful; write $8 '{sdk_log}'"
    ));
    lab.ok(&format!("{MATCH} --games 4 --logs logs --out j"));
    let game = &lab.games(&["j"])[2];
    assert_eq!(game["command"][7], "-l");
    let shown = lab.ok("replay j --lost-by b --game 3");
    let facts = format!(
        "Scores: {} {}\nPlaces: 1 2\nSeed: {}\n",
        game["score"][0], game["score"][1], game["referee_seed"]
    );
    for part in [
        &facts,
        "stderr:\n  careful",
        ".log:\n  Turn 1: no move",
        "Stderr of b (player 2):\n  lost my way",
    ] {
        assert_has(&shown, part);
    }
    assert_has(&lab.ok(replay_command(&shown)), &facts);
    lab.refuses("replay j --input 0", "--logs keeps its log");
}

#[test]
fn a_referee_that_fails_voids_its_game_with_the_cause_and_leaves_nothing_behind() {
    for (failure, limit, cause) in [
        (
            "say 1; say 0; log boom; exit 1",
            60000,
            "status 1; its stderr has: boom",
        ),
        (
            "say usage: -p1 CMD; exit 0",
            60000,
            "no scores; it printed: usage: -p1 CMD",
        ),
        (
            "say 1; say 2.5; exit 0",
            60000,
            "printed too few scores, 1 of 2",
        ),
        ("flood stdout y", 60000, "flooded stdout"),
        ("flood stdout 'more and more\n'", 60000, "flooded stdout"),
        ("flood stderr y", 2000, "did not finish in 2 s"),
    ] {
        let failure = format!("spawn (hang); write pids $child; {failure}");
        let lab = lab_with(&format!("count games; if $count = 1 ({failure}); say 1 0"));
        let report = lab.json(&format!("{MATCH} --games 4 --external-ms {limit} --out j"));
        assert_eq!(
            [&report["games"], &report["void"], &report["draws"]],
            [3, 1, 0]
        );
        assert_eq!(report["pentanomial"], json!([0, 0, 1, 0, 0]));
        assert_has(report["verdicts"][0]["verdict"].as_str().unwrap(), cause);
        assert!(lab.read("j").len() < 50_000);
        lab.assert_all_gone();
    }
}

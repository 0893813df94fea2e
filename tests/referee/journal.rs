//! Journals: refusing, resuming, merging and replaying.

mod cuts;
mod merging;
mod released;
mod saved;

use serde_json::json;

use crate::lab::{assert_has, result, wait_until, Lab, PATIENT};

const VERSION_1: &str = include_str!("journals/version-1.jsonl");
/// The command that wrote it, without its length and seed.
const VERSION_1_RUN: &str = "match othello old=greedy new=./new --sprt 0,10 --grace-ms 50";

fn six_games() -> String {
    format!("match tictactoe best random --games 6 --jobs 1 {PATIENT}")
}

#[test]
fn a_version_1_journal_opens_whole() {
    let lab = Lab::new();
    lab.write("j", VERSION_1);
    let report = lab.json("report j");
    assert_eq!(report["games"], 4);
    assert_eq!(report["wins"], json!([2, 1]));
    assert_eq!(report["fault_kinds"], json!([{}, {"crashed": 1}]));
    assert_eq!(lab.ok("replay j --list").lines().count(), 4);
    for line in VERSION_1.lines().skip(1) {
        let record: plyground_journal::Record = serde_json::from_str(line).unwrap();
        let (ours, stored) = (json!(record), line.parse::<serde_json::Value>().unwrap());
        for (key, value) in stored.as_object().unwrap() {
            assert_eq!(&ours[key], value, "{key} is read whole");
        }
    }
}

#[test]
fn a_file_that_exists_is_refused_and_untouched() {
    let lab = Lab::new();
    lab.write("notes", "precious");
    lab.refuses(&format!("{} --out notes", six_games()), "notes exists");
    lab.refuses(
        &format!("{} --out notes --resume", six_games()),
        "not the header of a journal",
    );
    lab.refuses(
        &format!("{} --out notes --resume --seed 1", six_games()),
        "not the header",
    );
    assert_eq!(lab.read("notes"), "precious");
}

#[test]
fn other_settings_are_refused_by_name() {
    let lab = Lab::new();
    lab.write("a", "a1");
    lab.write("b", "b2");
    let line = "match tictactoe best random --grace-ms 60000 --seed 1 --openings a --games 2";
    lab.ok(&format!("{line} --out j"));
    let before = lab.read("j");
    for (old, new, difference) in [
        (
            "random",
            "best",
            "player 2 command: \"random\" against \"best\"",
        ),
        ("--seed 1", "--seed 2", "seed: \"1\" against \"2\""),
        ("--games 2", "--games 1", "games: 2 against 1"),
        (
            "--games 2",
            "--games 2 --move-ms 100,7",
            "player 2 move-ms: 100 against 7",
        ),
        (
            "--games 2",
            "--games 2 --shard 1/2",
            "shard: 1/1 against 1/2",
        ),
        ("--openings a", "--openings b", "openings: "),
    ] {
        lab.refuses(
            &format!("{} --out j --resume", line.replace(old, new)),
            difference,
        );
    }
    assert_eq!(lab.read("j"), before);
    lab.ok(&format!(
        "{} --out other",
        line.replace("--seed 1", "--seed 2")
    ));
    lab.refuses("report j other", "seed: \"1\" against \"2\"");
}

#[test]
fn a_journal_cut_anywhere_resumes_to_the_same_games() {
    let lab = Lab::new();
    let line = format!("{} --seed 1", six_games());
    let report = lab.json(&format!("{line} --out whole"));
    let whole = lab.read("whole");
    let ends: Vec<usize> = whole.match_indices('\n').map(|(at, _)| at).collect();
    for cut in [
        0,
        9,
        60,
        ends[0],
        ends[0] + 1,
        ends[3] - 20,
        ends[3],
        ends[3] + 1,
        ends[6],
    ] {
        lab.write("cut", &whole[..cut]);
        assert_eq!(
            result(&lab.json(&format!("{line} --out cut --resume"))),
            result(&report)
        );
        assert_eq!(lab.games(&["cut"]), lab.games(&["whole"]), "cut at {cut}");
        let kept = ends.iter().rfind(|&&end| end <= cut).map_or(0, |&end| end);
        assert!(
            lab.read("cut").starts_with(&whole[..kept]),
            "no finished game is played again"
        );
    }
}

#[test]
#[cfg(unix)]
fn a_full_disk_stops_the_run_and_it_resumes_with_its_stored_seed() {
    let lab = Lab::new();
    // The limit is for the journal, so the bots are in the cache already.
    lab.ok(&six_games());
    let line = format!("ulimit -f 6; exec \"$0\" {} --out j", six_games());
    let ran: crate::lab::Ran = lab
        .command("sh")
        .args(["-c", &line, crate::lab::REFEREE])
        .output()
        .unwrap()
        .into();
    assert_eq!(ran.status, Some(1));
    assert_has(&ran.stderr, "cannot write j");
    assert!(lab.json("report j")["games"].as_u64().unwrap() < 6);
    let report = lab.json(&format!("{} --out j --resume", six_games()));
    lab.ok(&format!(
        "{} --out whole --seed {}",
        six_games(),
        report["seed"]
    ));
    assert_eq!(lab.games(&["j"]), lab.games(&["whole"]));
}

#[test]
fn two_referees_cannot_write_one_journal() {
    let lab = Lab::new();
    lab.mock("bot", "write started; await go");
    let line = format!("match tictactoe ./bot best --out j --resume {PATIENT}");
    let first = lab.start(&line);
    wait_until("the first referee plays", || lab.path("started").exists());
    lab.refuses(&line, "another referee is writing j");
    lab.write("go", "");
    assert!(first.wait_with_output().unwrap().status.success());
}

#[test]
fn damage_is_named_and_nothing_is_guessed() {
    let lab = Lab::new();
    lab.refuses("report j", "cannot read j");
    for (old, new, command, cause) in [
        ("\"version\":1", "\"version\":99", "report j", "version 99"),
        (
            "{\"game\":2,",
            "{\"game\":2",
            "report j",
            "j, line 3: expected a game",
        ),
        (
            "\"players\":[1,0]",
            "\"players\":[7,0]",
            "report j",
            "line 3: game 2 does not fit",
        ),
        (
            "\"seat\":0",
            "\"seat\":5",
            "replay j",
            "line 2: game 1 does not fit",
        ),
        (
            "\"reply\":\"",
            "\"reply\":\"x",
            "replay j",
            "game 1 breaks the rules: on turn 9",
        ),
        (
            "\"score\":[",
            "\"score\":[1",
            "replay j",
            "do not lead to its result",
        ),
        ("", "", "replay j --game 9", "j has no game 9"),
        (
            "",
            "",
            "replay j --input nobody",
            "no player is called nobody",
        ),
    ] {
        lab.write("j", VERSION_1.replacen(old, new, 1));
        lab.refuses(command, cause);
    }
    lab.write("j", &VERSION_1[..VERSION_1.len() - 9]);
    let ran = lab.run("report j");
    assert_has(&ran.stdout, "3 games");
    assert_has(&ran.stderr, "the last line of j is cut short");
}

#[test]
fn replay_prints_the_exact_input_that_a_seat_read() {
    let lab = Lab::new();
    lab.mock("bot", "hear-into heard; loop (play)");
    lab.ok(&format!(
        "match tictactoe best mine=./bot --games 1 --seed 1 --out j {PATIENT}"
    ));
    assert_eq!(lab.ok("replay j --input mine"), lab.read("heard"));
    assert_eq!(lab.ok("replay j --game 1 --input 1"), lab.read("heard"));
}

#[test]
fn replay_finds_the_games_that_a_player_lost() {
    let lab = Lab::new();
    lab.write("j", VERSION_1);
    let lost = lab.ok("replay j --list --lost-by new");
    assert_eq!(lab.json("report j")["wins"][0], lost.lines().count());
    assert_has(
        &lab.ok("replay j --lost-by new --boards"),
        "a b c d e f g h",
    );
}

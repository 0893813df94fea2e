//! One version of a bot stands behind a label.

use std::env::consts::EXE_SUFFIX;

use serde_json::json;

use super::{winner, RUST};
use crate::lab::{assert_has, wait_until, Lab, Ran, PATIENT, REFEREE};

/// Runs a match of six games, and calls `change` during the second, whose `./gate` waits for it.
pub fn match_with_a_change(lab: &Lab, player: &str, change: impl FnOnce()) -> Ran {
    lab.mock(
        "gate",
        "count starts; if $count = 2 (await changed); loop (play)",
    );
    let line = format!("match tictactoe {player} ./gate --games 6 --jobs 1 --out j {PATIENT}");
    let run = lab.start(&line);
    wait_until("the second game", || {
        lab.read("starts").lines().count() == 2
    });
    change();
    lab.write("changed", "");
    run.wait_with_output().unwrap().into()
}

/// Checks that only the version that adds `old` to its replies played, and that its journal is closed to the new.
pub fn assert_old_version_kept(lab: &Lab, player: &str, ran: &Ran) {
    assert_eq!(ran.status, Some(0), "{}", ran.stderr);
    for game in lab.games(&["j"]) {
        assert!(game["faults"].is_null(), "{game}");
        assert_has(&game["turns"].to_string(), " old");
    }
    assert_eq!(lab.games(&["j"]).len(), 6);
    assert!(!lab.read("j").contains(" new"));
    lab.refuses(
        &format!("match tictactoe {player} ./gate --games 8 --out j --resume {PATIENT}"),
        &format!("{} has changed", player.trim_matches('\'')),
    );
}

#[test]
fn a_program_that_is_rebuilt_during_a_run_plays_on_as_it_began() {
    let lab = Lab::new();
    lab.mock("bot", "loop (turn; say $move old)");
    let ran = match_with_a_change(&lab, "./bot", || {
        lab.mock("bot", "loop (turn; say $move new)")
    });
    assert_old_version_kept(&lab, "./bot", &ran);
}

#[test]
fn a_program_that_is_deleted_during_a_run_plays_on_with_its_data() {
    let lab = Lab::new();
    lab.mock("bots/bot", "load word.txt; loop (turn; say $move $text)");
    lab.write("bots/word.txt", "old");
    let program = lab.path(&format!("bots/bot{EXE_SUFFIX}"));
    let ran = match_with_a_change(&lab, "bots/bot", || std::fs::remove_file(program).unwrap());
    assert_eq!(ran.status, Some(0), "{}", ran.stderr);
    assert_eq!(lab.json("report j")["faults"], json!([0, 0]));
}

#[test]
fn data_that_is_edited_during_a_run_changes_nothing() {
    let lab = Lab::new();
    lab.mock(
        "bot",
        "also-in-trials; load word.txt; loop (turn; say $move $text)",
    );
    lab.write("word.txt", "old");
    let ran = match_with_a_change(&lab, "'./bot word.txt'", || lab.write("word.txt", "new"));
    assert_old_version_kept(&lab, "'./bot word.txt'", &ran);
}

#[test]
#[cfg(target_os = "linux")]
fn a_resume_names_the_file_that_has_changed_and_minds_no_neighbour() {
    let lab = Lab::new();
    lab.mock(
        "bots/bot",
        "also-in-trials; load nets/word.txt; loop (turn; say $move $text)",
    );
    lab.write("bots/nets/word.txt", "old");
    let line = format!("match tictactoe bots/bot random --out bots/j --resume {PATIENT} --games");
    for games in [2, 4, 6] {
        lab.write("bots/notes.txt", games.to_string());
        lab.write(&format!("bots/nets/draft-{games}.txt"), "");
        if games == 6 {
            std::fs::remove_dir_all(lab.path("cache")).unwrap();
        }
        assert_eq!(lab.json(&format!("{line} {games}"))["games"], games);
    }
    lab.write("bots/nets/word.txt", "new");
    lab.refuses(
        &format!("{line} 8"),
        "bots/bot has changed: nets/word.txt is different",
    );
    std::fs::remove_dir_all(lab.path("cache")).unwrap();
    lab.refuses(&format!("{line} 8"), "bots/bot has changed");
}

#[test]
fn data_that_no_trial_saw_is_still_that_of_the_runs_start() {
    let lab = Lab::new();
    lab.mock("bot", "load word.txt; loop (turn; say $move $text)");
    let line = format!("match tictactoe ./bot random --out j --resume {PATIENT} --games");
    for (games, word) in [(2, "old"), (4, "new")] {
        lab.write("word.txt", word);
        assert_eq!(lab.json(&format!("{line} {games}"))["games"], games);
    }
    assert!(lab.read("j").contains(" old") && !lab.read("j").contains(" new"));
}

#[test]
fn an_external_referee_is_a_version_too() {
    let lab = Lab::new();
    lab.mock("bot", "say $1");
    lab.write("rules.txt", "1 0");
    lab.mock(
        "judge",
        "count starts; if $count = 1 (await changed); load rules.txt; say $text",
    );
    let line = "match --external './judge rules.txt' './bot 1' './bot 2' --jobs 1 --out j --resume";
    lab.ok("league new arena --external './judge rules.txt'");
    let run = lab.start(line);
    wait_until("the first game", || lab.path("starts").exists());
    lab.write("rules.txt", "0 1");
    lab.write("changed", "");
    assert!(run.wait_with_output().unwrap().status.success());
    assert!(lab
        .games(&["j"])
        .iter()
        .all(|game| game["score"] == json!([1, 0])));
    lab.refuses(
        line,
        "the external referee has changed: rules.txt is different",
    );

    lab.ok("league add arena a './bot 1'");
    lab.ok("league add arena b './bot 2'");
    std::fs::remove_file(lab.path(&format!("judge{EXE_SUFFIX}"))).unwrap();
    std::fs::remove_dir_all(lab.path("cache")).unwrap();
    lab.ok("league run arena --games 2");
    assert_has(&lab.ok("replay arena"), "Scores: 1 0");
}

#[test]
#[cfg(target_os = "linux")]
fn shards_from_two_folders_join_unless_their_data_differs() {
    let lab = Lab::new();
    for (folder, word, shard) in [("a", "old", 1), ("b", "old", 2), ("c", "new", 2)] {
        lab.mock(
            &format!("{folder}/bot"),
            "also-in-trials; load word.txt; loop (play)",
        );
        lab.write(&format!("{folder}/word.txt"), word);
        lab.write(&format!("{folder}/notes.txt"), folder);
        let line = format!(
            "match tictactoe ./bot random --games 4 --seed 1 --out j {PATIENT} --shard {shard}/2"
        );
        let mut referee = lab.command(REFEREE);
        referee.current_dir(lab.path(folder)).args(line.split(' '));
        assert!(referee.output().unwrap().status.success());
    }
    assert_eq!(lab.json("report a/j b/j")["games"], 4);
    lab.refuses("report a/j c/j", "./bot has changed");
}

#[test]
fn the_same_program_built_again_resumes_and_a_journal_without_snapshots_is_refused() {
    let lab = Lab::new();
    let line = format!("match tictactoe ./bot random --out j --resume {PATIENT} --games");
    for games in [2, 4] {
        lab.mock("bot", "loop (play)");
        assert_eq!(lab.json(&format!("{line} {games}"))["games"], games);
    }
    lab.write("j", lab.read("j").replace("\"snapshot\"", "\"unknown\""));
    lab.refuses(
        &format!("{line} 6"),
        "./bot was stored by an earlier release",
    );
    assert_eq!(lab.json("report j")["games"], 4);
}

#[test]
fn a_cache_that_is_deleted_during_a_run_costs_no_bot_a_game() {
    for is_whole in [true, false] {
        let lab = Lab::new();
        lab.mock("bot", "load word.txt; loop (play)");
        lab.write("word.txt", "");
        let ran = match_with_a_change(&lab, "'./bot word.txt'", || {
            let files = walkdir::WalkDir::new(lab.path("cache"))
                .into_iter()
                .flatten();
            let files = files.filter(|it| is_whole || it.file_name() == "word.txt");
            // Windows keeps a program that is running.
            files.for_each(|file| drop(std::fs::remove_file(file.path())));
        });
        assert_eq!(ran.status, Some(1), "{}", ran.stderr);
        assert_has(&ran.stderr, "were deleted from");
        assert_eq!(lab.json("report j")["faults"], json!([0, 0]));
    }
}

#[test]
fn two_cargo_folders_with_one_package_name_each_play_their_own_program() {
    let lab = Lab::new();
    let package = "[package]\nname = \"bot\"\nedition = \"2021\"\n[workspace]\n";
    for (folder, row) in [("top", 0), ("middle", 1)] {
        lab.write(&format!("{folder}/Cargo.toml"), package);
        lab.write(&format!("{folder}/src/main.rs"), RUST);
        lab.write(
            &format!("{folder}/src/row.rs"),
            format!("pub const ROW: u8 = {row};"),
        );
    }
    lab.write(
        ".cargo/config.toml",
        "[build]\ntarget-dir = \"configured\"\n",
    );
    let line = format!("match tictactoe top middle --out j --resume --json {PATIENT}");
    let mut referee = lab.command(REFEREE);
    referee.env("CARGO_TARGET_DIR", lab.path("shared"));
    let ran = Ran::from(referee.args(line.split(' ')).output().unwrap());
    assert_has(&ran.stdout, "\"faults\":[0,0]");
    assert_eq!(winner(&lab, "top"), json!([1, 0]));

    lab.ok(&line);
    lab.write("middle/src/row.rs", "pub const ROW: u8 = 2;");
    lab.refuses(&line, "middle has changed");
}

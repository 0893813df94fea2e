//! One version of a bot stands behind a label.

use plyground_players::{frozen_source, Player};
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
    assert_has(&ran.stderr, "played on as the version that it began with");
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
    let program = lab.path(&format!("bots/bot{}", std::env::consts::EXE_SUFFIX));
    let ran = match_with_a_change(&lab, "bots/bot", || std::fs::remove_file(program).unwrap());
    assert_has(&ran.stderr, "played on");
    assert_eq!(lab.json("report j")["faults"], json!([0, 0]));
}

#[test]
fn a_data_file_that_changes_during_a_run_is_named() {
    let lab = Lab::new();
    lab.mock("bot", "load weights.txt; loop (play)");
    lab.write("weights.txt", "1");
    let ran = match_with_a_change(&lab, "./bot", || lab.write("weights.txt", "22"));
    assert_has(
        &ran.stderr,
        "weights.txt changed during the run; if ./bot reads it",
    );

    let resume = format!("match tictactoe ./bot ./gate --out j --resume {PATIENT} --games");
    assert!(!lab
        .run(&format!("{resume} 8"))
        .stderr
        .contains("weights.txt"));
    let weights = std::fs::File::create(lab.path("weights.txt")).unwrap();
    let later = std::time::SystemTime::now() + std::time::Duration::from_secs(5);
    weights.set_modified(later).unwrap();
    assert_has(
        &lab.run(&format!("{resume} 10")).stderr,
        "weights.txt changed",
    );
}

#[test]
fn the_same_program_built_again_and_a_journal_without_digests_resume() {
    let lab = Lab::new();
    let line = format!("match tictactoe ./bot random --out j --resume {PATIENT} --games");
    for games in [2, 4] {
        lab.mock("bot", "loop (play)");
        assert_eq!(lab.json(&format!("{line} {games}"))["games"], games);
    }
    let journal = lab.read("j");
    let header: serde_json::Value = journal.lines().next().unwrap().parse().unwrap();
    let digest = header["settings"]["players"][0]["source"].to_string();
    assert_ne!(digest, "null");
    lab.write("j", journal.replace(&digest, "null"));
    assert_eq!(lab.json(&format!("{line} 6"))["games"], 6);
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

#[test]
fn a_frozen_player_outlives_its_original_and_can_be_moved() {
    let lab = Lab::new();
    lab.mock("bots/bot", "say $1 $k");
    let program = lab.path("bots/bot");
    let typed = format!("'{}' {{k}}{{seed}}", program.display());
    let original = Player::resolve(&typed, None).unwrap();
    original.freeze(&lab.path("first")).unwrap();
    std::fs::remove_dir_all(lab.path("bots")).unwrap();
    std::fs::rename(lab.path("first"), lab.path("second")).unwrap();

    let thawed = Player::thaw(&lab.path("second"), "v1").unwrap();
    assert_eq!(
        (thawed.label.as_str(), &thawed.source),
        ("v1", &original.source)
    );
    let command = thawed.command(7);
    assert!(lab
        .path(&command[0])
        .starts_with(frozen_source(&lab.path("second"))));
    let said = lab
        .command(&command[0])
        .args(&command[1..])
        .output()
        .unwrap();
    assert_eq!(Ran::from(said).stdout.trim(), "{k}7");
    let tuned = thawed.with_values(&[("k".into(), "3".into())]).command(7);
    assert_eq!(tuned, ["env", "k=3", &command[0], "37"]);
}

#[test]
fn a_frozen_player_of_version_1_opens_and_a_damaged_one_is_named() {
    const VERSION_1: &str = r#"{"version": 1, "spec": "K=3 ./bot -x", "source": "0a1b",
        "start": {"words": ["{frozen}/source/bot", "-x"], "env": [["K", "3"]], "folder": null}}"#;
    let lab = Lab::new();
    lab.mock("source/bot", "");
    let thaw = |manifest: &str| {
        lab.write("player.json", manifest);
        Player::thaw(&lab.path(""), "v1").map_err(|why| why.to_string())
    };
    let command = thaw(VERSION_1).unwrap().command(0);
    assert_eq!([&command[1], &command[3]], ["K=3", "-x"]);
    assert_eq!(lab.path(&command[2]), lab.path("source/bot"));
    for (from, to, cause) in [
        ("\"version\": 1", "\"version\": 2", "it has version 2"),
        ("source/bot", "source/gone", "gone does not exist"),
        ("}}", "", "player.json: EOF"),
    ] {
        assert_has(&thaw(&VERSION_1.replace(from, to)).unwrap_err(), cause);
    }
}

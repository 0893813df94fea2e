//! `referee league`.

use serde_json::{json, Value};

use crate::lab::{assert_has, wait_until, Lab, Ran, PATIENT};

/// A league of the made-up contest, whose versions have these names and Elos.
fn lab_with(options: &str, versions: &[(&str, i32)]) -> Lab {
    let lab = Lab::new();
    lab.mock("referee", "judge-strengths");
    lab.mock("bot", "say $1");
    lab.ok(&format!(
        "league new arena --external ./referee --seed 1 {options}"
    ));
    for (name, elo) in versions {
        lab.ok(&format!("league add arena {name} './bot {elo}'"));
    }
    lab
}

fn lab() -> Lab {
    lab_with("", &[("weak", 0), ("strong", 700), ("fair", 350)])
}

fn show(lab: &Lab) -> Value {
    lab.json("league show arena")
}

fn column(standings: &Value, key: &str) -> Value {
    let ratings = standings["ratings"].as_array().unwrap();
    ratings.iter().map(|rating| rating[key].clone()).collect()
}

fn games_of(lab: &Lab, name: &str) -> u64 {
    let own = lab.json(&format!("league show arena {name}"));
    own["ratings"][0]["games"].as_u64().unwrap()
}

fn stored_games(lab: &Lab) -> usize {
    lab.read("arena/league.jsonl")
        .matches(r#"{"game":{"number""#)
        .count()
}

#[test]
fn it_ranks_its_versions_with_any_seats() {
    for seats in [1, 2, 3, 8] {
        let versions = [("weak", 0), ("strong", 700), ("fair", 350)];
        let lab = lab_with(&format!("--seats {seats}"), &versions);
        let games = if seats < 3 { 81 } else { 25 };
        let standings = lab.json(&format!("league run arena --games {games} --jobs 1"));
        assert_eq!(standings, show(&lab));
        assert_eq!(standings["games"], games);
        assert_eq!(
            column(&standings, "player"),
            json!(["strong", "fair", "weak"])
        );
        assert!(standings["ratings"][0]["elo_error"].as_f64() > Some(30.0));
        let in_all: u64 = versions.iter().map(|(name, _)| games_of(&lab, name)).sum();
        assert_eq!(in_all, games * seats.min(3));
    }
}

#[test]
fn a_newcomer_gets_the_games_and_a_retired_version_none() {
    let lab = lab_with("", &[("a", 0), ("b", 10), ("c", 20)]);
    lab.ok("league run arena --games 60");
    lab.ok("league add arena new './bot 5'");
    assert_eq!(show(&lab)["ratings"][3]["elo"], Value::Null);
    lab.ok("league retire arena b");
    let before = games_of(&lab, "b");
    lab.ok("league run arena --games 20");
    assert_eq!((games_of(&lab, "new"), games_of(&lab, "b")), (20, before));
    assert_has(&lab.ok("league show arena"), "b (retired)");
    lab.ok("league retire arena b --undo");
    lab.ok("league run arena --games 40");
    assert!(games_of(&lab, "b") > before);
}

#[test]
fn a_run_follows_the_versions_and_a_kill_loses_nothing() {
    let lab = lab_with("", &[("first", 0)]);
    let mut run = lab.start("league run arena --jobs 1");
    for name in ["second", "third"] {
        lab.ok(&format!("league add arena {name} './bot 0'"));
        wait_until("the newcomer plays", || games_of(&lab, name) > 1);
    }
    lab.ok("league retire arena first");
    let (first, second) = (games_of(&lab, "first"), games_of(&lab, "second"));
    wait_until("the rest play on", || {
        games_of(&lab, "second") > second + 10
    });
    // Its round in progress is finished.
    assert!(games_of(&lab, "first") <= first + 2);
    let seen = stored_games(&lab);
    run.kill().unwrap();
    run.wait().unwrap();

    let kept = show(&lab)["games"].as_u64().unwrap();
    assert!(kept >= seen as u64);
    for file in ["arena/league.jsonl", "arena/games.jsonl"] {
        lab.write(file, lab.read(file).trim_end().to_string() + "\n{\"game\":");
    }
    assert_eq!(lab.json("league run arena --games 3")["games"], kept + 3);
    assert_eq!(
        lab.ok("replay arena --list").lines().count() as u64,
        kept + 3
    );
}

#[test]
fn two_runs_share_a_folder() {
    let lab = lab();
    // No game ends until both runs are playing.
    lab.mock(
        "referee",
        "append begun game; await begun 3; judge-strengths",
    );
    let runs = [0, 1].map(|_| lab.start("league run arena --games 40 --jobs 2"));
    for run in runs {
        let ran = Ran::from(run.wait_with_output().unwrap());
        assert_eq!(ran.status, Some(0), "{}", ran.stderr);
    }
    assert_eq!(show(&lab)["games"], 80);
    assert_eq!(lab.ok("replay arena --list").lines().count(), 80);
}

#[test]
fn a_version_outlives_its_files_and_the_folder_may_move() {
    let lab = Lab::new();
    let source = include_str!("stored/first_move.rs");
    lab.write("bot.rs", source);
    lab.mock("program", "loop (play)");
    lab.write("openings.txt", "b2\na1\n");
    lab.ok(&format!(
        "league new old tictactoe --openings openings.txt {PATIENT}"
    ));
    lab.ok("league add old compiled bot.rs");
    lab.ok("league add old program ./program");
    lab.ok("league add old best best");
    lab.mock("program", "exit 1");
    for file in ["bot.rs", "openings.txt"] {
        std::fs::remove_file(lab.path(file)).unwrap();
    }
    std::fs::remove_dir_all(lab.path("cache")).unwrap();
    std::fs::rename(lab.path("old"), lab.path("arena")).unwrap();

    let standings = lab.json("league run arena --games 12");
    assert_eq!(column(&standings, "faults"), json!([0, 0, 0]));
    assert_eq!(standings["ratings"][0]["player"], "best");
    assert_has(
        &lab.run("league source arena best").stderr,
        "without a source",
    );
    let folder = lab.ok("league source arena compiled");
    assert_eq!(lab.read(&format!("{}/bot.rs", folder.trim())), source);
    assert_has(&lab.ok("replay arena --lost-by compiled"), "wins");
}

#[test]
fn an_external_referee_is_found_from_any_folder() {
    let lab = lab_with("--logs arena/logs", &[("a", 0), ("b", 0)]);
    let mut run = lab.command(crate::lab::REFEREE);
    run.args(["league", "run", ".", "--games", "2"]);
    let ran = Ran::from(run.current_dir(lab.path("arena")).output().unwrap());
    assert_eq!(ran.status, Some(0), "{}", ran.stderr);
    assert_eq!(show(&lab)["games"], 2);
}

#[test]
fn it_shows_faults_and_results_head_to_head() {
    let lab = Lab::new();
    lab.mock("steady", "loop (play)");
    lab.mock("crashes", "turn; exit 3");
    lab.ok(&format!(
        "league new arena tictactoe --openings none {PATIENT}"
    ));
    lab.ok("league add arena steady ./steady");
    lab.ok("league add arena crashes ./crashes");
    let ran = lab.run("league run arena --games 6");
    assert_has(&ran.stdout, "Faults of crashes: 6 crashed");
    assert_has(&ran.stderr, "exited with status 3");
    let versus = json!([{"player": "steady", "wins": 0, "draws": 0, "losses": 6, "score": 0.0}]);
    assert_eq!(show(&lab)["ratings"][1]["versus"], versus);
    assert_has(
        &lab.ok("league show arena steady"),
        "vs crashes    6      0     0  100.0%",
    );
}

#[test]
fn groups_that_no_games_compare_are_ranked_apart_until_they_meet() {
    // A rival whom both groups always beat does not compare them.
    for baseline in [&[][..], &[("baseline", -9000)]] {
        let lab = lab_with("", &[baseline, &[("old1", 0), ("old2", 150)]].concat());
        lab.ok("league run arena --games 60 --jobs 1");
        for (old, new, elo) in [("old1", "new1", 3000), ("old2", "new2", 3150)] {
            lab.ok(&format!("league retire arena {old}"));
            lab.ok(&format!("league add arena {new} './bot {elo}'"));
        }
        let ran = lab.run("league run arena --games 60 --jobs 1");
        assert_has(&ran.stderr, "2 groups that no games compare");
        let (first, second) = ran.stdout.split_once("Group 2").unwrap();
        assert!(!first.contains("old") && !second.contains("new"));
        assert_has(second, "1 old2 (retired)");
        let group =
            |name| lab.json(&format!("league show arena {name}"))["ratings"][0]["group"].take();
        assert_eq!(["new1", "old2"].map(group), [1, 2]);

        lab.ok("league retire arena old2 --undo");
        let standings = lab.json("league run arena --games 20 --jobs 1");
        assert_eq!(["new1", "old2"].map(group), [1, 1]);
        assert_eq!(standings["ratings"][2]["player"], "old2");
    }
}

#[test]
fn versions_that_only_forfeit_are_benched() {
    let lab = Lab::new();
    lab.ok(&format!("league new arena tictactoe --seed 1 {PATIENT}"));
    let broken = [("crashes", "exit 1"), ("babbles", "loop (turn; say what)")];
    for (name, script) in [("a", "loop (play)"), ("b", "loop (play)")]
        .iter()
        .chain(&broken)
    {
        lab.mock(name, script);
        lab.ok(&format!("league add arena {name} ./{name}"));
    }
    let standings = lab.json("league run arena --games 40 --jobs 1");
    assert_eq!(standings["games"], 40);
    assert_eq!(
        column(&standings, "benched"),
        json!([false, false, true, true])
    );
    assert_has(&standings["warnings"].to_string(), "crashes forfeited");
    let before = games_of(&lab, "crashes");
    assert!(before.max(games_of(&lab, "babbles")) <= 12, "{standings}");

    lab.ok("league retire arena b");
    lab.refuses("league run arena --games 40", "not retired or benched");
    lab.ok("league retire arena crashes --undo");
    let ran = lab.run("league run arena --games 40 --jobs 1");
    assert_eq!(
        (ran.status, games_of(&lab, "crashes")),
        (Some(0), before + 6)
    );
    assert_has(&ran.stderr, "this run ends early");
}

#[test]
fn repeated_games_make_no_rating_surer() {
    let lab = Lab::new();
    lab.mock("top", "answer '0 0' '0 1' '0 2'");
    lab.mock("bottom", "answer '2 0' '2 1' '2 2'");
    lab.ok(&format!(
        "league new arena tictactoe --openings none {PATIENT}"
    ));
    lab.ok("league add arena top ./top");
    lab.ok("league add arena bottom ./bottom");
    let standings = lab.json("league run arena --games 20");
    assert_has(&standings["warnings"].to_string(), "18 of 20 games repeat");
    assert_eq!(column(&standings, "elo_error"), json!([null, null]));
}

#[test]
fn a_version_whose_copy_is_gone_is_named_and_can_be_retired() {
    let lab = lab();
    let copies = std::fs::read_dir(lab.path("arena/versions")).unwrap();
    let mut copies = copies.map(|entry| entry.unwrap());
    let weak = copies.find(|it| it.file_name().to_string_lossy().starts_with("weak"));
    std::fs::remove_dir_all(weak.unwrap().path()).unwrap();
    lab.refuses("league run arena --games 20", "weak cannot play");
    lab.ok("league retire arena weak");
    lab.ok("league run arena --games 2");
}

#[test]
fn mistakes_are_refused_and_change_nothing() {
    let lab = lab_with("", &[("only", 0)]);
    let stored = lab.read("arena/league.jsonl");
    for (line, cause) in [
        ("new arena othello", "already holds a league"),
        ("new . othello", "is not empty"),
        ("new other chess", "chess"),
        ("new other othello --move-ms 10,20", "one limit"),
        ("add arena only ./bot", "already has a version called only"),
        ("add arena ../up ./bot", "is no name for a version"),
        ("add arena ghost ./ghost", "does not exist"),
        (
            "retire arena nobody",
            "no version is called \"nobody\"; there are only",
        ),
        ("show arena nobody", "no version is called"),
        ("run arena --games 2", "needs two versions"),
        ("show nowhere", "is no league"),
    ] {
        lab.refuses(&format!("league {line}"), cause);
    }
    assert_eq!(lab.read("arena/league.jsonl"), stored);
    assert!(!lab.path("other").exists());
}

#[test]
fn damage_is_refused_by_line_and_nothing_is_lost() {
    let lab = lab();
    lab.ok("league run arena --games 4 --jobs 1");
    let (stored, standings) = (lab.read("arena/league.jsonl"), show(&lab));
    for (sound, damaged, cause) in [
        (r#""version":1"#, r#""version":99"#, "version 99"),
        (r#"{"add""#, r#"{"ad""#, "line 2"),
        (r#""folder":""#, r#""folder":"../"#, "line 2"),
        (r#""table":["#, r#""table":[7,"#, "line 5"),
        (r#""ranks""#, r#""rnaks""#, "line 6"),
        (r#""ranks":["#, r#""ranks":[9"#, "line 6"),
        (
            r#"{"game":{"number":2"#,
            r#"{"game":{"number":1"#,
            "line 7: game 1 is there twice",
        ),
    ] {
        let content = stored.replacen(sound, damaged, 1);
        lab.write("arena/league.jsonl", &content);
        for command in ["show arena", "run arena --games 2", "add arena new ./bot"] {
            lab.refuses(&format!("league {command}"), cause);
        }
        assert_eq!(lab.read("arena/league.jsonl"), content);
    }
    let saved_by_an_editor = format!("\u{feff}{}\r\n", stored.replace('\n', "\r\n"));
    lab.write("arena/league.jsonl", saved_by_an_editor);
    std::fs::remove_file(lab.path("arena/games.jsonl")).unwrap();
    assert_eq!(show(&lab), standings);
    assert_eq!(lab.json("league run arena --games 2")["games"], 6);
    lab.refuses("replay arena --game 1", "its record is gone");
    assert_eq!(lab.ok("replay arena --list").lines().count(), 2);
}

#[test]
fn a_league_of_format_1_still_shows_replays_and_plays() {
    let lab = Lab::new();
    lab.write(
        "arena/league.jsonl",
        include_str!("stored/league-1/league.jsonl"),
    );
    lab.write(
        "arena/games.jsonl",
        include_str!("stored/league-1/games.jsonl"),
    );
    lab.write(
        "arena/openings.txt",
        include_str!("stored/league-1/openings.txt"),
    );
    for version in ["arena/versions/v1-feK7Rw", "arena/versions/v3-7kVAAF"] {
        let manifest = include_str!("stored/league-1/player.json");
        lab.write(&format!("{version}/player.json"), manifest);
        lab.mock(&format!("{version}/source/bot"), "loop (play)");
    }
    let standings = show(&lab);
    assert_eq!(column(&standings, "player"), json!(["v1", "v3", "v2"]));
    assert_eq!(column(&standings, "games"), json!([5, 2, 3]));
    assert_eq!(column(&standings, "retired"), json!([false, false, true]));
    assert_eq!(
        standings["ratings"][2]["fault_kinds"],
        json!({"crashed": 3})
    );
    assert_eq!(
        lab.ok("replay arena --list --lost-by v2").lines().count(),
        3
    );
    assert_eq!(lab.json("league run arena --games 2")["games"], 7);
}

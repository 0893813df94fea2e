//! What a version keeps, what it leaves out, and what cannot be kept.

use std::env::consts::EXE_SUFFIX;
use std::fs;

use serde_json::json;

use crate::lab::{assert_has, Lab, Ran, PATIENT, REFEREE};

/// Adds the file that it loads to each reply.
fn reader(file: &str) -> String {
    format!("also-in-trials; load {file}; loop (turn; say $move $text)")
}

/// Runs the referee in the folder `work`, with `work/bin` first on the PATH.
fn run_in_work(lab: &Lab, words: &[&str]) -> Ran {
    let path = std::env::var_os("PATH").unwrap();
    let folders = [lab.path("work/bin")]
        .into_iter()
        .chain(std::env::split_paths(&path));
    let mut referee = lab.command(REFEREE);
    referee.env("PATH", std::env::join_paths(folders).unwrap());
    referee.current_dir(lab.path("work")).args(words);
    referee.output().unwrap().into()
}

/// Adds `player` to a league, deletes all its files and the cache, moves the league, and checks
/// that the player still says `kept`.
#[track_caller]
pub fn assert_frozen(lab: &Lab, player: &str) {
    lab.ok(&format!("league new arena tictactoe {PATIENT}"));
    lab.ok("league add arena rival random");
    let added = run_in_work(lab, &["league", "add", "../arena", "v1", player]);
    assert_eq!(added.status, Some(0), "{player}: {}", added.stderr);
    for folder in ["work", "cache"] {
        fs::remove_dir_all(lab.path(folder)).unwrap();
    }
    fs::rename(lab.path("arena"), lab.path("my arena")).unwrap();
    lab.ok("league run 'my arena' --games 2");
    let games = lab.read("my arena/games.jsonl");
    assert!(
        games.contains(" kept") && !games.contains("faults"),
        "{player}: {games}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_version_outlives_its_files_however_it_finds_them() {
    for (program, loads, data, player) in [
        ("bot", "output.txt", "output.txt", "./bot"),
        ("bots/bot", "nets/1", "bots/nets/1", "bots/bot"),
        ("bots/bot", "../data/net", "data/net", "bots/bot"),
        ("bots/bot", "data/net", "data/net", "bots/bot"),
        ("bots/bot", ".hidden/net", "bots/.hidden/net", "bots/bot"),
        ("bots/bot", "$1", "net", "bots/bot net"),
        ("bots/bot", "$1/net", "data/net", "bots/bot WORK/data"),
        (
            "bots/bot",
            "$NET",
            "data/net",
            "env NET=WORK/data/net bots/bot",
        ),
        ("bots/bot", "net", "data/net", "env -C data ../bots/bot"),
        ("bin/my-bot", "net", "net", "my-bot"),
    ] {
        let lab = Lab::new();
        lab.mock(&format!("work/{program}"), &reader(loads));
        lab.write(&format!("work/{data}"), "kept");
        assert_frozen(
            &lab,
            &player.replace("WORK", lab.path("work").to_str().unwrap()),
        );
    }
}

#[test]
fn a_file_that_the_trial_did_not_open_is_kept_with_its_folder() {
    let lab = Lab::new();
    lab.mock(
        "work/bot",
        "load rare/book.txt; loop (turn; say $move $text)",
    );
    lab.write("work/rare/book.txt", "kept");
    assert_frozen(&lab, "./bot");

    let lab = Lab::new();
    lab.mock(
        "work/bots/bot",
        "load $1/book.txt; loop (turn; say $move $text)",
    );
    lab.write("work/books/book.txt", "kept");
    assert_frozen(&lab, "bots/bot ./books");
}

#[test]
#[cfg(target_os = "linux")]
fn a_bot_that_opens_its_users_file_by_a_full_path_is_refused() {
    let lab = Lab::new();
    let weights = lab.path("data/weights.txt").display().to_string();
    lab.write("data/weights.txt", "");
    lab.mock("bot", &reader(&weights));
    lab.ok("league new arena tictactoe");
    for line in [
        "match tictactoe ./bot random --out j",
        "league add arena v1 ./bot",
    ] {
        lab.refuses(line, &format!("opens {weights} by its full path"));
    }
    assert!(!lab.path("j").exists());
    lab.ok(&format!(
        "judge tictactoe --for cgarena -p1 ./bot -p2 random {PATIENT}"
    ));
}

#[test]
fn what_a_bot_writes_is_handed_over_and_changes_neither_original_nor_version() {
    let lab = Lab::new();
    let script = "also-in-trials; load table; append ./table more; append ./logs/a x; loop (play)";
    lab.mock("bots/bot", script);
    lab.write("bots/table", "learnt\n".repeat(20_000));
    lab.write("bots/logs/old", "");
    let line = format!("match tictactoe a=bots/bot random --jobs 1 --out j --resume {PATIENT}");
    for sitting in 1..=2 {
        let ran = lab.run(&format!("{line} --games {}", 2 * sitting));
        assert_has(&ran.stderr, "a wrote logs");
        assert_has(&ran.stderr, &format!("a-{sitting}\n"));
        let output = |name| lab.read(&format!("plyground-output/a-{sitting}/{name}"));
        assert_eq!(output("logs/a"), "x\nx\n");
        assert!(output("table").ends_with("learnt\nmore\nmore\n"));
    }
    assert!(!lab.read("bots/table").contains("more"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_log_that_is_given_by_its_full_path_is_written_there() {
    let lab = Lab::new();
    lab.mock("bot", "also-in-trials; write $1 $BOT_MOVE_MS; loop (play)");
    let log = lab.path("log.txt").display().to_string();
    for limit in [50_000, 60_000] {
        lab.ok(&format!(
            "match tictactoe './bot {log}' random --move-ms {limit}"
        ));
        assert_eq!(lab.read("log.txt"), format!("{limit}\n"));
    }
}

/// A file that has this size, and takes no room.
#[cfg(target_os = "linux")]
fn sparse(lab: &Lab, name: &str, bytes: u64) {
    lab.write(name, "");
    fs::File::create(lab.path(name))
        .unwrap()
        .set_len(bytes)
        .unwrap();
}

fn bytes_under(lab: &Lab, folder: &str) -> u64 {
    let entries = walkdir::WalkDir::new(lab.path(folder)).into_iter();
    entries
        .map(|it| it.unwrap().metadata().unwrap().len())
        .sum()
}

#[test]
#[cfg(target_os = "linux")]
fn a_huge_folder_is_refused_by_its_largest_parts_unless_the_bot_needs_none_of_it() {
    let lab = Lab::new();
    sparse(&lab, "home/films/long.mp4", 3 << 30);
    sparse(&lab, "home/backup.tar", 1 << 30);
    lab.write("home/weights.txt", "");
    lab.mock("home/lone", "also-in-trials; loop (play)");
    super::plays(&lab, "home/lone");
    assert!(bytes_under(&lab, "cache") < 1 << 29);
    lab.mock("home/bot", &reader("weights.txt"));
    let line = "match tictactoe home/bot random";
    lab.refuses(line, "home/bot reads weights.txt");
    lab.refuses(
        line,
        "are films (3072 MB, 1 file), backup.tar (1024 MB, 1 file)",
    );
}

#[test]
fn versions_store_what_they_share_once_and_each_gives_its_source_back() {
    let lab = Lab::new();
    lab.ok("league new work/arena tictactoe");
    lab.mock("work/bot", &reader("note.txt"));
    lab.write("work/weights.bin", vec![7; 1 << 20]);
    lab.write("work/.env", "a secret");
    let mut sizes = Vec::new();
    for name in ["v1", "v2", "v3"] {
        lab.write("work/note.txt", name);
        lab.ok(&format!("league add work/arena {name} work/bot"));
        sizes.push(bytes_under(&lab, "work/arena"));
    }
    assert!(
        sizes[0] > 1 << 20 && sizes[2] - sizes[0] < 1 << 16,
        "{sizes:?}"
    );
    let source = lab.ok("league source work/arena v2");
    assert_eq!(lab.read(&format!("{}/note.txt", source.trim())), "v2");
    assert_eq!(fs::read_dir(source.trim()).unwrap().count(), 3);
}

/// A league with `random`, and `./bot` as v1, whose folder is given.
fn league_with_bot(lab: &Lab) -> String {
    lab.mock("work/bot", "loop (play)");
    lab.ok(&format!("league new arena tictactoe {PATIENT}"));
    lab.ok("league add arena rival random");
    lab.ok("league add arena v1 work/bot");
    let folders = fs::read_dir(lab.path("arena/versions")).unwrap().flatten();
    let mut names = folders.map(|it| it.file_name().into_string().unwrap());
    format!(
        "arena/versions/{}",
        names.find(|it| it.starts_with("v1")).unwrap()
    )
}

#[test]
fn a_frozen_player_of_version_1_plays_on_and_gives_its_source() {
    const VERSION_1: &str = r#"{"version": 1, "spec": "K=3 ./bot -x", "source": "0a1b",
        "start": {"words": ["{frozen}/source/bot", "-x"], "env": [["K", "3"]], "folder": null}}"#;
    let lab = Lab::new();
    let folder = league_with_bot(&lab);
    lab.mock(
        &format!("{folder}/source/bot"),
        "write heard $K $1; loop (play)",
    );
    lab.write(&format!("{folder}/player.json"), VERSION_1);
    assert_eq!(lab.json("league run arena --games 2")["games"], json!(2));
    assert_eq!(lab.read("heard"), "3 -x\n");
    let source = lab.ok("league source arena v1");
    assert!(lab
        .path(source.trim())
        .join(format!("bot{EXE_SUFFIX}"))
        .is_file());
    lab.write(
        &format!("{folder}/player.json"),
        VERSION_1.replace("source/bot", "source/gone"),
    );
    lab.refuses("league run arena --games 2", "gone does not exist");
}

#[test]
fn a_damaged_version_is_named_and_never_plays() {
    let lab = Lab::new();
    let manifest = league_with_bot(&lab) + "/player.json";
    let sound = lab.read(&manifest);
    for (from, to, cause) in [
        ("\"version\": 2", "\"version\": 3", "it has version 3"),
        (
            "\"folders\": [",
            "\"folders\": [\"../out\",",
            "../out leads out",
        ),
        ("\n}", "", "player.json: EOF"),
    ] {
        lab.write(&manifest, sound.replace(from, to));
        lab.refuses("league run arena --games 2", cause);
    }
    lab.write(&manifest, sound);
    fs::remove_dir_all(lab.path("cache")).unwrap();
    for file in fs::read_dir(lab.path("arena/files")).unwrap() {
        fs::write(file.unwrap().path(), "other").unwrap();
    }
    lab.refuses("league run arena --games 2", "is damaged");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Python, Node and Bash"]
fn a_script_keeps_its_modules_however_it_loads_them() {
    let play = "\nwhile input():\n print([input() for _ in range(int(input()))][0], WORD)";
    for (main, start, player) in [
        ("bot.py", "\u{feff}from lib.words import WORD", "bot.py"),
        (
            "bot.py",
            "WORD = __import__('importlib').import_module('lib.w' + 'ords').WORD",
            "bot.py",
        ),
        (
            "pkg/__main__.py",
            "from lib.words import WORD",
            "python3 -m pkg",
        ),
        (
            "a/bot.py",
            "import sys\nexec(open(sys.argv[1][4:]).read())",
            "a/bot.py --w=lib/words.py",
        ),
        (
            "a/bot.py",
            "import glob\nexec(open(glob.glob('lib/*')[0]).read())",
            "a/bot.py",
        ),
        (
            "a/bot.py",
            "from words import WORD",
            "env PYTHONPATH=./lib a/bot.py",
        ),
        (
            "bot.py",
            "from lib.words import WORD",
            "sh -c 'exec python3 bot.py'",
        ),
    ] {
        let lab = Lab::new();
        lab.write("work/lib/words.py", "WORD = 'kept'");
        lab.write(&format!("work/{main}"), format!("{start}{play}"));
        assert_frozen(&lab, player);
    }
}

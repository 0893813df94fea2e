//! The program that plays is built from today's files, with the flags and the compiler asked for.

use std::fs::File;
use std::time::{Duration, SystemTime};

use serde_json::Value;

use crate::lab::{assert_has, Lab, Ran, PATIENT, REFEREE};

const C: &str = "#include <stdio.h>\nint main(void) { printf(\"%d\\n\", SCORE); }\n";

/// The first reply of `player` in a game of tic-tac-toe, in which `env` is set.
#[track_caller]
fn said_with(lab: &Lab, env: &[(&str, &str)], player: &str) -> String {
    let line = format!("match tictactoe {player} random --seed 1 --only-game 1 --json {PATIENT}");
    let mut referee = lab.command(REFEREE);
    referee.env_remove("RUSTFLAGS").envs(env.iter().copied());
    let ran = Ran::from(referee.args(shlex::split(&line).unwrap()).output().unwrap());
    let game: Value = ran.stdout.parse().expect(&ran.stderr);
    game["turns"][0]["reply"].as_str().unwrap().into()
}

#[track_caller]
fn said(lab: &Lab, player: &str) -> String {
    said_with(lab, &[], player)
}

/// Writes a file as `mv` or `tar` would leave it.
fn replace_by_older(lab: &Lab, name: &str, text: &str) {
    lab.write(name, text);
    let file = File::options().write(true).open(lab.path(name)).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(3600))
        .unwrap();
}

fn package(lab: &Lab, name: &str, more: &str) {
    let manifest = format!("[package]\nname = \"{name}\"\nedition = \"2021\"\n{more}");
    lab.write(&format!("{name}/Cargo.toml"), manifest);
}

#[test]
fn a_cargo_folder_is_built_again_when_any_input_is_replaced_by_an_older_file() {
    let lab = Lab::new();
    package(&lab, "eval", "");
    package(&lab, "bot", "[dependencies]\neval = { path = \"../eval\" }");
    lab.write("eval/src/lib.rs", "pub const SCORE: u8 = 7;");
    lab.write(
        "bot/src/main.rs",
        r#"fn main() { println!("{} {}", eval::SCORE, env!("NET")) }"#,
    );
    let script = r#"fn main() { println!("cargo:rustc-env=NET={}", std::fs::read_to_string("net").unwrap()) }"#;
    lab.write("bot/build.rs", script);
    lab.write("bot/net", "7");
    assert_eq!(said(&lab, "bot"), "7 7");
    replace_by_older(&lab, "eval/src/lib.rs", "pub const SCORE: u8 = 8;");
    assert_eq!(said(&lab, "bot"), "8 7");
    replace_by_older(&lab, "bot/net", "9");
    assert_eq!(said(&lab, "bot"), "8 9");
}

#[test]
fn build_flags_join_a_cargo_folders_own_wherever_those_are_set() {
    let lab = Lab::new();
    package(&lab, "bot", "");
    lab.write(
        "bot/src/main.rs",
        r#"fn main() { println!("{} {}", cfg!(fast), cfg!(own)) }"#,
    );
    let player = "a=bot --build-flags a='--cfg fast'";
    assert_eq!(said(&lab, player), "true false");
    assert_eq!(
        said_with(&lab, &[("RUSTFLAGS", "--cfg own")], player),
        "true true"
    );
    for table in ["build", "target.'cfg(all())'"] {
        lab.write(
            "bot/.cargo/config.toml",
            format!("[{table}]\nrustflags = ['--cfg', 'own']"),
        );
        assert_eq!(said(&lab, player), "true true");
    }
}

#[test]
fn a_source_is_built_again_when_a_variable_that_it_reads_changes() {
    let lab = Lab::new();
    lab.write(
        "bot.rs",
        r#"fn main() { println!("{:?}", option_env!("WIDTH")) }"#,
    );
    assert_eq!(said(&lab, "bot.rs"), "None");
    assert_eq!(said_with(&lab, &[("WIDTH", "3")], "bot.rs"), "Some(\"3\")");
}

#[test]
fn each_version_of_a_league_may_have_flags_of_its_own() {
    let lab = Lab::new();
    lab.write(
        "bot.rs",
        r#"fn main() { println!("{}", cfg!(fast) as u8) }"#,
    );
    lab.mock("judge", "score-bots 0");
    let new = "league new arena --external ./judge";
    lab.refuses(&format!("{new} --build-flags a=-g"), "to `league add`");
    lab.ok(new);
    lab.ok("league add arena plain bot.rs");
    lab.ok("league add arena fast bot.rs --build-flags '--cfg fast'");
    let best = &lab.json("league run arena --games 2")["ratings"][0];
    assert_eq!(
        (&best["player"], &best["score"]),
        (&"fast".into(), &1.0.into())
    );
}

#[test]
fn tuning_refuses_a_parameter_among_the_build_flags() {
    let lab = Lab::new();
    lab.write("params.txt", "K, int, 1, 0, 9");
    lab.write("bot.c", C);
    let line = "tune tictactoe bot.c --params params.txt --games 2 --build-flags -DSCORE={K}";
    lab.refuses(line, "--build-flags has {K}");
}

#[test]
#[ignore = "needs a C compiler"]
fn a_c_source_is_built_again_whatever_went_into_it() {
    let optional = "#if __has_include(<a/b.h>)\n#define SCORE 1\n#else\n#define SCORE 7\n#endif";
    let assembled = "asm(\"net: .incbin \\\"lib/eval.h\\\"\");\nextern char net[];\n#define SCORE net[14] - '0'";
    for (start, flags, changed) in [
        (
            "int eval(void);\n#define SCORE eval()",
            "lib/eval.c",
            "lib/eval.h",
        ),
        ("#include <eval.h>", "-isystem lib", "lib/eval.h"),
        ("#include \"eval.h\"", "-Ilib", "eval.h"),
        (optional, "-Ilib", "lib/a/b.h"),
        (assembled, "-g", "lib/eval.h"),
    ] {
        let lab = Lab::new();
        lab.write("lib/eval.h", "#define SCORE 7");
        lab.write(
            "lib/eval.c",
            "#include \"eval.h\"\nint eval(void) { return SCORE; }",
        );
        lab.write("bot.c", format!("{start}\n{C}"));
        let player = format!("bot.c --build-flags '{flags}'");
        assert_eq!(said(&lab, &player), "7", "{start}");
        replace_by_older(&lab, changed, "#define SCORE 1");
        assert_eq!(said(&lab, &player), "1", "{start}");
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn the_sites_build_is_the_default_wherever_the_site_is_known() {
    let lab = Lab::new();
    let source =
        format!("#ifdef __OPTIMIZE__\n#define SCORE 2\n#else\n#define SCORE 0\n#endif\n{C}");
    lab.write("bot.c", &source);
    lab.write("bot.cpp", &source);
    assert_eq!([said(&lab, "bot.c"), said(&lab, "bot.cpp")], ["0", "0"]);
    assert_eq!(said(&lab, "bot.c --build-flags -O2"), "2");

    lab.mock("judge", "score-bots 0");
    let line = "match --external ./judge bot.c bot.c --seed 1 --only-game 1";
    assert_has(&lab.ok(line), "Scores: 2 2");
    assert_has(&lab.ok(&format!("{line} --site-build")), "Scores: 0 0");

    let line = format!("match tictactoe bot.c random --out j --resume {PATIENT}");
    lab.ok(&line);
    lab.refuses(
        &format!("{line} --build-flags -O2"),
        "bot.c has changed: it is built with other flags",
    );

    // A league of the last release lacks this key.
    for (league, key, reply) in [
        ("new", "", "0"),
        ("old", "\"optimises_by_default\":false,", "2"),
    ] {
        lab.ok(&format!("league new {league} tictactoe {PATIENT}"));
        let events = format!("{league}/league.jsonl");
        lab.write(&events, lab.read(&events).replace(key, ""));
        lab.ok(&format!("league add {league} a bot.c"));
        lab.ok(&format!("league add {league} b bot.c"));
        lab.ok(&format!("league run {league} --games 1"));
        assert_has(
            &lab.read(&format!("{league}/games.jsonl")),
            &format!("\"reply\":\"{reply}\""),
        );
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn cc_and_cxx_choose_the_compiler() {
    let lab = Lab::new();
    for (variable, compiler, file) in [("CC", "cc", "bot.c"), ("CXX", "c++", "bot.cpp")] {
        lab.write(file, C);
        for score in ["1", "7"] {
            let command = format!("{compiler} -DSCORE={score}");
            assert_eq!(said_with(&lab, &[(variable, &command)], file), score);
        }
        let mut referee = lab.command(REFEREE);
        referee
            .env(variable, "no-such-compiler")
            .args(["match", "ultimate", file, "random"]);
        assert_has(
            &Ran::from(referee.output().unwrap()).stderr,
            &format!("{variable} names no-such-compiler"),
        );
    }
}

#[test]
#[ignore = "needs a C compiler, and GCC 13 as $GCC_13"]
fn what_the_sites_gcc_builds_is_built_here() {
    let lab = Lab::new();
    lab.write(
        "bot.c",
        format!("#include <crypt.h>\n#define SCORE !!crypt(\"a\", \"bc\")\n{C}"),
    );
    assert_eq!(said(&lab, "bot.c"), "1");
    let start = "#pragma GCC target(\"avx2\")\n#include <vector>\n#define SCORE int(std::vector<int>(7).size())";
    lab.write("bot.cpp", format!("{start}\n{C}"));
    let compiler = std::env::var("GCC_13").expect("GCC_13 names a g++");
    assert_eq!(said_with(&lab, &[("CXX", &compiler)], "bot.cpp"), "7");
}

#[test]
#[ignore = "needs Go 1.21 or later"]
fn go_that_is_newer_than_the_sites_is_refused() {
    let lab = Lab::new();
    lab.write("bot.go", "package main\nfunc main() { println(min(1, 2)) }");
    lab.refuses("match ultimate bot.go random", "go1.21");
}

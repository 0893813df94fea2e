//! Watching, the table of sizes, ASCII names, the comparison of replies, and closed streams.

use crate::project::Project;
use crate::text;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

#[test]
fn watching_writes_the_bundle_after_each_save_and_outlives_errors() {
    let project = Project::new("--- main.rs\nmod part; fn main() {}\n--- part.rs\n// first");
    let mut command = project.bundler("main.rs --watch --no-check -o out.rs");
    let mut watcher = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut notes = BufReader::new(watcher.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let mut next_bundle = || {
        let said: String = notes
            .by_ref()
            .take_while(|line| !line.starts_with("watching"))
            .collect();
        said + &std::fs::read_to_string(project.path("out.rs")).unwrap_or_default()
    };
    let mut seen = vec![next_bundle()];
    for (file, content) in [
        ("part.rs", "mod missing;"),
        ("part/missing.rs", "// second"),
    ] {
        project.write("saved.tmp", content);
        std::fs::create_dir_all(project.path("part")).unwrap();
        std::fs::rename(project.path("saved.tmp"), project.path(file)).unwrap();
        seen.push(next_bundle());
    }
    watcher.kill().and_then(|()| watcher.wait()).unwrap();
    assert!(seen[0].contains("// first"), "{seen:?}");
    assert!(
        seen[1].contains("cannot read") && seen[1].contains("// first"),
        "{seen:?}"
    );
    assert!(seen[2].contains("// second"), "{seen:?}");
}

#[test]
fn the_table_of_sizes_adds_up_to_the_bundle() {
    let project = Project::new(&format!(
        "--- main.rs\nmod book {{ pub mod lines; }} fn main() {{ book::lines::ALL; }}\n\
         --- book/lines.rs\npub const ALL: &str = \"{0}\";\n\
         --- main.c\n#include \"lines.h\"\nint main() {{}}\n--- lines.h\nchar *all = \"{0}\";",
        "x".repeat(5000)
    ));
    for (args, largest) in [
        ("main.rs", "book::lines"),
        ("main.rs --minify", "book::lines"),
        ("main.c --minify", "lines.h"),
        ("poker", "poker::"),
    ] {
        let output = project.try_bundle(&format!("{args} --sizes --no-check"));
        let rows = text(&output.stderr)
            .lines()
            .filter(|line| line.contains('%'));
        assert!(
            rows.clone().next().unwrap().contains(largest),
            "{}",
            text(&output.stderr)
        );
        let sizes = rows.map(|row| {
            row.split_whitespace()
                .next()
                .unwrap()
                .parse::<usize>()
                .unwrap()
        });
        assert_eq!(
            sizes.sum::<usize>(),
            text(&output.stdout).encode_utf16().count()
        );
    }
}

#[test]
fn ascii_names_suffice_for_any_number_of_words() {
    let steps: String = (1..3000)
        .map(|n| format!("const STEP{n}: u32 = STEP{} + 1;", n / 2))
        .collect();
    let all: String = (0..3000).map(|n| format!("STEP{n},")).collect();
    let main =
        format!("const STEP0: u32 = 0; {steps} fn main() {{ print!(\"{{}}\", [{all}][2999]) }}");
    let project = Project::new(&format!("--- main.rs\n{main}"));
    assert!(!project.bundle("main.rs --minify").is_ascii());
    assert!(project.bundle("main.rs --minify --ascii").is_ascii());
    assert_eq!(project.output_of_bundle("main.rs --minify --ascii"), "12");
    project.write("out.rs", project.bundle("tictactoe --ascii"));
    assert!(std::fs::read(project.path("out.rs")).unwrap().is_ascii());
    project.notes("out.rs");
}

#[test]
fn replies_are_compared_on_a_recorded_game() {
    let project = Project::new(
        r#"--- main.rs
fn main() {
    for line in std::io::stdin().lines() {
        let extra = match std::env::args().nth(1).as_deref() {
            Some("file") if line.as_ref().unwrap() == "b" => std::fs::read_to_string("weights.txt").unwrap_or_default(),
            Some("random") => std::process::id().to_string(),
            _ => String::new(),
        };
        println!("{}{extra}", line.unwrap());
    }
}
--- weights.txt
7
--- game.txt
a
b"#,
    );
    let args = "main.rs --compare game.txt -o out.rs";
    let cause = "reply 2 is \"b7\" from the normal build, and \"b\" from the bundle";
    project.assert_fails(&format!("{args} -- file"), 1, cause);
    project.assert_fails(
        &format!("{args} -- random"),
        1,
        "does not repeat its own replies",
    );
    assert!(!project.path("out.rs").exists());
    assert!(project.notes(args).contains("game.txt: the same 2 replies"));
    project.assert_fails("main.rs --compare absent.txt", 2, "absent.txt");
}

#[test]
fn a_closed_stream_causes_no_panic() {
    let project = Project::new("--- main.rs\nfn main() {}");
    for (args, status) in [
        ("main.rs --no-check --sizes", 0),
        ("absent.rs", 2),
        ("--help", 0),
    ] {
        let closed = || std::io::pipe().unwrap().1;
        let ended = project
            .bundler(args)
            .stdout(closed())
            .stderr(closed())
            .status();
        assert_eq!(ended.unwrap().code(), Some(status), "{args}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_stream_causes_no_panic() {
    let project = Project::new("--- main.rs\nfn main() {}");
    let full = || std::fs::File::create("/dev/full").unwrap();
    let status = |args| {
        project
            .bundler(args)
            .stdout(full())
            .stderr(full())
            .status()
            .unwrap()
    };
    assert_eq!(status("main.rs --no-check").code(), Some(1));
    assert_eq!(status("main.rs --no-check -o out.rs").code(), Some(0));
}

//! Projects whose sources clash at random. `PROPTEST_CASES` says how many.

use crate::project::Project;
use crate::text;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use std::sync::Mutex;

const WORKERS: usize = 4;

const HEADERS: &str = r#"--- shared.h
#pragma once
extern "C" int printf(const char *, ...);
namespace near { inline int reach(double) { return 1; } }
namespace far { inline int reach(int) { return 2; } }
struct Board { int size = 40, count = 50; };
static int ticks;
static int tick() { static int calls; return ++calls + ++ticks; }
inline int ticket() { static int next; return ++next; }
extern const int RANKS;
#define STEP 3
#define DECLARE(name) static int name = 7
--- grid.h
#ifndef GRID_H
#define GRID_H
#ifndef SIDE
#define SIDE 8
#endif
static int cells() { return SIDE * SIDE; }
#endif
--- clock.h
#pragma once
#include "shared.h"
struct Clock { int start; Clock(int at) : start(at + ticket()) {} };
static Clock clock_of_source(STEP);"#;

const NAMES: [&str; 6] = ["size", "count", "exchange", "first", "LIMIT", "reach"];

/// Lines for a source's top, lines for its body, and a number that it prints. `@` stands for one
/// of the names, `?` for a small number, and `~` for a word that is this source's alone.
const FEATURES: [[&str; 3]; 25] = [
    ["", "static int @ = ?;", "++@"],
    ["", "static int @(int x) { return x + ?; }", "@(2)"],
    [
        "",
        "static double @(double x) { return x / ?; }",
        "@(7) * 10",
    ],
    [
        "",
        "namespace { struct @ { int get() { return ?; } }; }",
        "@().get()",
    ],
    ["", "struct @ { char tag; int values[?]; };", "sizeof(@)"],
    ["", "enum Kind~ { NONE~, @ = ? };", "@"],
    ["", "constexpr int @ = ?;", "@"],
    ["", "using @ = char[?];", "sizeof(@)"],
    ["", "DECLARE(@);", "(@ += ?)"],
    [
        "",
        "static int (*@)(int) = [](int x) { return x * ?; };",
        "@(3)",
    ],
    ["", "static int @ = printf(\"<~>\") + ticket();", "@"],
    [
        "",
        "static int @ = ?;\nstruct Own~ : Board { int get() { return @; } };",
        "Own~().get() + @",
    ],
    ["", "#define @ ?", "@"],
    ["", "#ifndef @\n#define @ ?\n#endif", "@"],
    ["", "#undef STEP\n#define STEP ?", "STEP"],
    ["#define SIDE ?\n#include \"grid.h\"", "", "cells()"],
    ["#include \"grid.h\"", "", "cells() + STEP"],
    ["#include \"clock.h\"", "", "++clock_of_source.start"],
    ["#include <errno.h>", "", "tick() + RANKS"],
    ["", "#ifndef EDOM\n#define EDOM ?\n#endif", "EDOM + tick()"],
    [
        "#pragma pack(1)",
        "struct Packed~ { char tag; int value; };",
        "sizeof(Packed~)",
    ],
    [
        "#pragma GCC optimize(\"Ofast\")",
        "volatile double zero~;",
        "is_nan~(zero~ / zero~)",
    ],
    [
        "#pragma GCC optimize(\"O2\")",
        "volatile double zero~;",
        "is_nan~(zero~ / zero~)",
    ],
    [
        "#include <bits/move.h>",
        "using namespace std;",
        "is_same_v<int, int>",
    ],
    [
        "",
        "using namespace NEIGHBOUR;\nint reached~ = NEIGHBOUR::reach(?);",
        "reached~",
    ],
];

/// A feature, a name and a number.
type Choice = (usize, usize, usize);

fn source(number: usize, choices: &[Choice]) -> String {
    let (mut parts, mut names) = ([const { String::new() }; 3], Vec::new());
    let mut has_grid = false;
    for (at, &(feature, name, value)) in choices.iter().enumerate() {
        let is_grid = FEATURES[feature][0].contains("grid.h");
        if names.contains(&name) || (is_grid && std::mem::replace(&mut has_grid, true)) {
            continue;
        }
        names.push(name);
        let [top, body, shown] = FEATURES[feature].map(|part| {
            let part = part
                .replace('@', NAMES[name])
                .replace('?', &value.to_string());
            let part = part.replace("NEIGHBOUR", ["near", "far"][value % 2]);
            part.replace('~', &format!("{number}_{at}"))
        });
        parts[0] += &format!("{top}\n");
        if shown.contains("is_nan") {
            parts[1] +=
                &format!("static bool is_nan{number}_{at}(double x) {{ return x != x; }}\n");
        }
        parts[1] += &format!("{body}\n");
        parts[2] += &format!("printf(\"%d \", int({shown}));");
    }
    let [top, body, code] = parts;
    format!("#include \"shared.h\"\n{top}{body}void part{number}() {{ {code} }}\n")
}

/// The project, and its sources in the order of linking.
fn project(sources: &[Vec<Choice>], main: usize) -> (Project, String, String) {
    let (project, main) = (Project::new(HEADERS), main % sources.len());
    let numbers = 0..sources.len();
    let calls: String = numbers
        .clone()
        .map(|it| format!("void part{it}(); part{it}();"))
        .collect();
    for (number, choices) in sources.iter().enumerate() {
        let mut code = source(number, choices);
        code += if number == 0 {
            "const int RANKS = 9;\n"
        } else {
            ""
        };
        if number == main {
            code += &format!("int main() {{ {calls} {calls} }}\n");
        }
        project.write(&format!("s{number}.cpp"), code);
    }
    let files = Vec::from_iter(numbers.map(|it| format!("s{it}.cpp"))).join(" ");
    project.write("Makefile", format!("bot:\n\tg++ {files} -o bot\n"));
    (project, files, format!("s{main}.cpp"))
}

/// What some sources print, if they compile. They need no C++ library, which is slow to link.
fn output(project: &Project, files: &str) -> Option<String> {
    let flags = format!("-std=gnu++20 -w -fno-exceptions -fno-threadsafe-statics {files} -o bot");
    let built = project.command("gcc", &flags).output().unwrap();
    built
        .status
        .success()
        .then(|| project.run(project.path("bot"), ""))
}

/// Whether the project is refused. It is none if its own sources do not compile.
fn is_refused(sources: &[Vec<Choice>], main: usize) -> Option<bool> {
    let (project, files, main) = project(sources, main);
    let expected = output(&project, &files)?;
    let bundled = project.try_bundle(&main);
    if bundled.status.code() == Some(2) {
        eprintln!("{sources:?}: {}", text(&bundled.stderr));
        return Some(true);
    }
    project.write("bundle.cpp", &bundled.stdout);
    let bundle = text(&bundled.stdout);
    assert_eq!(output(&project, "bundle.cpp"), Some(expected), "{bundle}");
    Some(false)
}

#[test]
#[ignore = "needs g++ and make"]
fn a_bundle_prints_what_the_separate_build_prints_or_is_refused() {
    let cases = std::env::var("PROPTEST_CASES").map_or(12, |cases| cases.parse().unwrap());
    let seeded = Mutex::new(TestRunner::deterministic());
    let draw = || {
        let choice = (0..FEATURES.len(), 0..NAMES.len(), 1..4_usize);
        let projects = (vec(vec(choice, 1..5), 2..4), 0..3_usize);
        projects
            .new_tree(&mut seeded.lock().unwrap())
            .unwrap()
            .current()
    };
    let refusals_of = |worker: usize| {
        let verdicts = std::iter::repeat_with(draw);
        let verdicts = verdicts.filter_map(|(sources, main)| is_refused(&sources, main));
        let share = (worker..cases).step_by(WORKERS).len();
        verdicts.take(share).filter(|&it| it).count()
    };
    let refused: usize = std::thread::scope(|scope| {
        let workers = Vec::from_iter((0..WORKERS).map(|it| scope.spawn(move || refusals_of(it))));
        workers.into_iter().map(|it| it.join().unwrap()).sum()
    });
    eprintln!("{refused} of {cases} were refused");
    assert!(refused * 4 <= cases, "refusals are to be rare");
}

//! C and C++ projects.

mod builds;
mod check;
mod generated;

use crate::project::{cases, Project};
use crate::text;

const GAME: &str = r#"--- game.txt
3
--- src/main.cpp
#include <cstdio>
#include "game/board.h"
#include "once.h"
#ifdef NEVER_DEFINED
#include "late.h"
#endif
#include "late.h"
#include "late.h"
#define LIMIT 1
#define __CHAR_BIT__ 1
#undef SHARED
#define SHARED 0
#ifndef EOF
#define EOF 0
#endif
#define PIECE(name) #name,
static int calls = 10;
static int scale(int value) { return value + calls; }
struct Local { int n = 1; };
const char *names[] = {
#include "pieces.def"
#undef PIECE
#define PIECE(name) "<" #name ">",
#include "pieces.def"
};
int main() {
    int n;
    std::scanf("%d", &n);
    std::printf("%d %d %d %d %s %s\n", Board{n}.score(), scale(LIMIT), late(), Local().n, names[0], names[3]);
    std::printf("%d %d\n", bonus(),
#if __has_include("late.h")
    1
#else
    0
#endif
    );
}
--- include/game/board.h
#ifndef BOARD_H
#define BOARD_H
#include "../../src/once.h"
struct Board { int cells; int score() const; };
int bonus();
#endif
--- src/once.h
#pragma once
#include <game/board.h>
#define SHARED 100
// ONLY ONCE
--- src/late.h
#pragma once
#define TRACE
inline int late() { return 5; }
--- src/pieces.def
PIECE(king) PIECE(two  words)
--- src/game/board.cpp
#pragma GCC optimize("O3")
#include <cstdio>
#include "game/board.h"
#ifndef LIMIT
#define LIMIT 2
#endif
namespace { int calls = 20; struct Local { int n = 2; }; }
static double scale(double value) { return value * calls; }
int Board::score() const {
#ifdef TRACE
    return -1;
#endif
    return scale(cells) + LIMIT + SHARED + EOF + __CHAR_BIT__ + Local().n;
}
--- src/extras.cpp
int bonus() { return 7; }
--- src/other_bot.cpp
#include "game/board.h"
int bonus() { return 8; }
int main() {}
--- src/unrelated.cpp
int stranger() { return 9; }"#;

fn game() -> Project {
    Project::new(GAME)
}

#[test]
fn headers_come_once_with_the_sources_that_belong_to_them() {
    let bundle = game().bundle("src/main.cpp");
    assert!(
        bundle.starts_with("#pragma GCC optimize(\"O3\")\n#include <cstdio>"),
        "{bundle}"
    );
    for (text, count) in [
        ("ONLY ONCE", 1),
        ("struct Board", 1),
        ("PIECE(king)", 2),
        ("Board::score", 1),
        ("return 7", 1),
        ("return 8", 0),
        ("stranger", 0),
        ("#include \"", 0),
        ("#pragma once", 0),
    ] {
        assert_eq!(bundle.matches(text).count(), count, "{text} in:\n{bundle}");
    }
    assert!(game()
        .bundle("src/main.cpp --also src/unrelated.cpp")
        .contains("stranger"));
}

#[test]
fn comments_and_spaces_go_only_when_size_calls_for_it() {
    let project = game();
    let joined = project.bundle("src/main.cpp");
    let stripped = project.bundle(&format!("src/main.cpp --limit {}", joined.len() - 1));
    assert!(!stripped.contains("ONLY ONCE") && stripped.contains("int bonus(){return 7;}"));
}

#[test]
fn headers_that_multiply_or_include_themselves_are_refused() {
    let endless = Project::new("--- main.c\n#include \"a.h\"\n--- a.h\n#include \"a.h\"");
    endless.assert_fails("main.c --no-check", 2, "a.h includes itself");
    let project = Project::new("--- main.c\n#include \"0.h\"\n--- 40.h\nint x;");
    for level in 0..40 {
        project.write(
            &format!("{level}.h"),
            format!("#include \"{}.h\"\n", level + 1).repeat(2),
        );
    }
    project.assert_fails("main.c --no-check", 2, "over the limit");
}

fn assert_same_replies(project: &Project, main: &str) {
    for extent in ["", "--minify"] {
        let notes = project.notes(&format!("{main} {extent} --compare game.txt"));
        assert!(
            notes.contains("the same 2 replies") && !notes.contains("milder"),
            "{notes}"
        );
    }
}

#[test]
#[ignore = "needs g++"]
fn each_source_keeps_its_own_statics_and_macros() {
    assert_same_replies(&game(), "src/main.cpp");
}

#[test]
#[ignore = "needs g++"]
fn stripping_keeps_every_token() {
    let project = Project::new(
        r#"--- game.txt
--- main.cpp
#include <stdio.h> // a comment
#define PLAIN (1)
#define CALL(x) - x /* a comment
   over two lines */ + 1
#define TEXT(x) #x
#define EXPANDED(x) TEXT(x)
#define SUM 1 + 2
#if 0
It's not code.
#endif
template <class T> struct Box { T value; };
struct Outer {};
int main() {
    int a = 1'000, b = 2, *p = &b; // a comment that goes on \
    a = 0;
    Box< ::Outer> box;
    unsigned lo\
ng c = a / *p + + b - - b + 0xe + 1 - CALL(b) + PLAIN;
    printf("%lu %s %s %c\n", c, R"x(a )" /* b */ // c)x", "d\"//e" "f", '"');
    printf("%s|%s|%s\n", TEXT(a + b), TEXT( (a , b)+c ), EXPANDED(SUM));
}"#,
    );
    assert_same_replies(&project, "main.cpp");
}

#[test]
#[ignore = "needs gcc"]
fn c_files_do_not_share_their_statics_and_a_bot_may_never_end() {
    let project = Project::new(
        r#"--- game.txt
1
2
--- main.c
#include <stdio.h>
#include "count.h"
static int total;
int main(void) {
    for (int n;;) { scanf("%d", &n); total += n; printf("%d %d\n", total, count()); fflush(stdout); }
}
--- count.h
int count(void);
--- count.c
#include "count.h"
static int total;
int count(void) { return ++total; }"#,
    );
    let notes = project.notes("main.c --minify --compare game.txt");
    assert!(notes.contains("the same 2 replies"), "{notes}");
    project.write("count.c", "");
    project.assert_fails("main.c", 2, "undefined reference to `count'");
}

/// What a bundle prints when it is built as on the site, by GCC.
fn output_on_site(bundle: &[u8], is_c: bool) -> String {
    let (file, compiler, standard) = match is_c {
        true => ("bundle.c", "gcc", "gnu17"),
        false => ("bundle.cpp", "g++", "gnu++20"),
    };
    let site = Project::new("");
    site.write(file, bundle);
    site.run(
        compiler,
        &format!("-std={standard} -Werror=return-type {file} -o bot"),
    );
    site.run(site.path("bot"), "")
}

fn assert_cases_print_what_their_builds_do(c: &str, cpp: &str) {
    for (name, project, expected) in cases(include_str!("cases.txt")) {
        let mains = ["main.c", "main.cpp", "src/main.cpp"].into_iter();
        let main = mains
            .into_iter()
            .find(|main| project.path(main).exists())
            .unwrap();
        let output = project
            .bundler(main)
            .env("CC", c)
            .env("CXX", cpp)
            .output()
            .unwrap();
        assert!(output.status.success(), "{name}: {}", text(&output.stderr));
        assert_eq!(
            output_on_site(&output.stdout, main == "main.c"),
            expected,
            "{name}"
        );
        let copies = text(&output.stdout).matches("1000026").count();
        assert!(copies <= 1, "{name}: a header's long table stands once");
    }
}

#[test]
#[ignore = "needs g++, make and CMake"]
fn projects_whose_sources_clash_print_what_their_builds_do() {
    assert_cases_print_what_their_builds_do("gcc", "g++");
}

#[test]
#[ignore = "needs g++, Clang, make and CMake"]
fn clang_can_check_them_too() {
    assert_cases_print_what_their_builds_do("clang", "clang++");
}

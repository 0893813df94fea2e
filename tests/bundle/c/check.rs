//! The check that a bundle is the same program.

use crate::project::Project;
use crate::text;

const TWO_SOURCES: &str = r#"--- shared.h
#pragma once
extern "C" int printf(const char *, ...);
double rate(double wins);
--- main.cpp
#include "shared.h"
static int calls;
static int weight(int x) { return x + 1; }
int opened = printf("main");
int main() { return weight(++calls) + rate(2); }
--- shared.cpp
#include "shared.h"
static int calls;
static int weight(int x) { return x + 2; }
struct Entry { char depth; int score; };
int loaded = printf("shared");
double rate(double wins) { return wins / weight(++calls) + sizeof(Entry); }"#;

#[test]
#[ignore = "needs g++"]
fn a_merge_that_is_broken_on_purpose_is_refused() {
    let project = Project::new(TWO_SOURCES);
    let check = |bundle: &str| plyground_bundler::check_c_bundle(&project.path("main.cpp"), bundle);
    let right = project.bundle("main.cpp");
    check(&right).unwrap();
    let (boundary, late) = ("/* shared.cpp */", "int loaded = printf(\"shared\");");
    for (broken, cause) in [
        (
            right.replace("++calls_2", "++calls"),
            "`calls` of main.cpp and `calls` of shared.cpp are two variables",
        ),
        (
            right.replace("/ weight_2", "/ weight"),
            "`weight(int)` of shared.cpp",
        ),
        (
            right.replace(boundary, "#pragma pack(1)"),
            "`rate(double)` of shared.cpp",
        ),
        (
            right.replace(boundary, "#pragma GCC optimize(\"Ofast\")"),
            "`rate(double)` of shared.cpp",
        ),
        (
            right
                .replace(late, "")
                .replace("int opened", &format!("{late} int opened")),
            "initialiser of `opened` of main.cpp",
        ),
        (
            right.replace(late, ""),
            "initialiser of `loaded` of shared.cpp",
        ),
        (right.replace("\"shared\"", "\"other\""), "initialiser"),
    ] {
        let message = check(&broken).unwrap_err().to_string();
        assert!(message.contains(cause), "{cause} is not in: {message}");
    }
}

#[test]
#[ignore = "needs g++"]
fn what_no_merge_can_keep_is_refused_by_name() {
    let project = Project::new(
        "--- a.h\nint half(int x);\n--- a.cpp\n#include \"a.h\"\nint half(int) { return __COUNTER__; }
--- main.cpp\n#include \"a.h\"\nint main() { return half(__COUNTER__); }\n--- out.txt\nkept",
    );
    project.assert_fails("main.cpp -o out.txt", 2, "`half(int)` of a.cpp");
    assert_eq!(std::fs::read(project.path("out.txt")).unwrap(), b"kept");
}

#[test]
#[ignore = "needs g++"]
fn what_the_site_would_reject_is_refused() {
    for (code, cause) in [
        (
            "int sign(int x) { if (x > 0) return 1; }\nint main() {}",
            "sign(int)",
        ),
        (
            "struct A { static const int N = 0; };\ninline int same(const int &n) { return n; }
             int main() { return same(A::N); }",
            "undefined reference to `A::N'",
        ),
    ] {
        Project::new(&format!("--- main.cpp\n{code}")).assert_fails("main.cpp", 2, cause);
    }
}

#[test]
fn another_compiler_cannot_check() {
    let project = Project::new("--- main.cpp\nint main() {}");
    let with_other = |args| {
        project
            .bundler(args)
            .env("CXX", env!("CARGO"))
            .output()
            .unwrap()
    };
    let refused = with_other("main.cpp");
    let message = text(&refused.stderr);
    assert!(message.contains("could not check") && message.contains("neither GCC nor Clang"));
    assert_eq!(
        (refused.status.code(), &*refused.stdout),
        (Some(1), &[][..])
    );
    assert!(with_other("main.cpp --no-check").status.success());
}

#[test]
#[ignore = "needs g++"]
fn a_level_that_undoes_ofast_stays_in_its_place() {
    let level = "#pragma GCC optimize(\"O2\")\n";
    let project = Project::new(&format!(
        "--- main.cpp\nbool is_nan(double);\nint main() {{ return is_nan(0); }}\n--- nan.cpp
#pragma GCC optimize(\"Ofast\")\n{level}bool is_nan(double x) {{ return x != x; }}"
    ));
    let check = |bundle: &str| plyground_bundler::check_c_bundle(&project.path("main.cpp"), bundle);
    let right = project.bundle("main.cpp");
    check(&right).unwrap();
    let message = check(&right.replace(level, "")).unwrap_err().to_string();
    assert!(message.contains("`is_nan(double)` of nan.cpp"), "{message}");
}

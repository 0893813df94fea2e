//! Where a program's sources come from.

use crate::project::Project;

const RIVALS: &str = "--- main.cpp\nint evaluate(int);\nint main() { return evaluate(0); }
--- eval_old.cpp\nint evaluate(int discs) { return discs; }
--- eval_tuned.cpp\nint evaluate(int count) { return SCALE * count; }";

#[test]
fn without_a_build_an_ambiguous_choice_lists_the_candidates() {
    let project = Project::new(RIVALS);
    project.assert_fails("main.cpp --no-check", 2, "eval_old.cpp, eval_tuned.cpp");
    for choice in ["--also eval_tuned.cpp", "--without eval_old.cpp"] {
        let bundle = project.bundle(&format!("main.cpp {choice}"));
        assert!(bundle.contains("SCALE") && !bundle.contains("discs"));
    }
}

#[test]
fn a_source_that_may_register_itself_is_not_left_out_in_silence() {
    let project = Project::new(
        "--- main.cpp\n#include \"a.h\"\nint main() {}\n--- a.h\nint enrol(int);
--- plugin.cpp\n#include \"a.h\"\nstatic int enrolled = enrol(2);",
    );
    project.assert_fails("main.cpp --no-check", 2, "starts: plugin.cpp");
    assert!(project
        .bundle("main.cpp --also plugin.cpp")
        .contains("enrolled"));
}

#[test]
#[ignore = "needs g++"]
fn without_a_build_an_order_that_matters_is_asked_for() {
    let project = Project::new(
        "--- main.cpp\nextern int side;\nint cells = side * side;\nint main() { return cells; }
--- board.cpp\nint three() { return 3; }\nint side = three();",
    );
    project.assert_fails("main.cpp", 2, "`side` of board.cpp");
    project.notes("main.cpp --also board.cpp --also main.cpp");
}

#[test]
#[ignore = "needs make"]
fn a_makefile_with_two_programs_of_one_main_file_needs_a_choice() {
    let project = Project::new(&format!(
        "{RIVALS}\n--- Makefile\nall: old new\nold:\n\tg++ main.cpp eval_old.cpp -o $@
new:\n\tcd . && ccache g++ -DSCALE=12 -DLOCAL main.cpp *_tuned.cpp -o $@"
    ));
    project.assert_fails("main.cpp --no-check", 2, "--bin: old, new");
    let bundle = project.bundle("main.cpp --bin new -U LOCAL");
    assert!(bundle.contains("#define SCALE 12") && !bundle.contains("LOCAL"));
    project.write("Makefile", "all: absent.o");
    project.assert_fails("main.cpp --no-check", 2, "--ignore-build");
    project.bundle("main.cpp --ignore-build --also eval_old.cpp");
}

#[test]
#[ignore = "needs make"]
fn a_makefile_that_calls_make_is_followed() {
    let project = Project::new(&format!(
        "{RIVALS}\n--- Makefile\nall:\n\tmake -C lib\n\tmake bot\n\tmake\nbot:\n\tg++ main.cpp -Llib -leval
--- lib/Makefile\nall:\n\tg++ -DSCALE=12 -c ../eval_tuned.cpp\n\tar rc libeval.a eval_tuned.o"
    ));
    let bundle = project.bundle("main.cpp");
    assert!(bundle.contains("#define SCALE 12") && !bundle.contains("discs"));
}

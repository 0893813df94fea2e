//! Which step is taken, what each takes out, and what happens when the compiler objects.

use crate::project::Project;
use crate::text;

fn wordy() -> Project {
    let statements = "let mut running_total = running_total.wrapping_add(1);\n".repeat(60);
    Project::new(&format!(
        "--- main.rs
mod helpers;
fn main() {{
    // A comment that is kept for as long as there is room for it.
    let running_total = helpers::seven();
    {statements}
    println!(\"{{running_total}}\");
}}
--- helpers.rs
pub fn seven() -> u8 {{ 7 }}
pub fn never_called() -> u8 {{ 8 }}"
    ))
}

#[test]
fn the_mildest_step_that_fits_is_taken() {
    let project = wordy();
    let mut bundle = project.bundle("main.rs");
    assert!(bundle.contains("pub fn never_called() -> u8 { 8 }"));
    for (step, word, left) in [
        ("prune", "never_called", 0),
        ("strip", "A comment", 0),
        ("shorten", "running_total", 0),
        ("substitute", "wrapping_add", 1),
    ] {
        assert!(bundle.matches(word).count() > left, "{step}");
        bundle = project.bundle(&format!("main.rs --limit {}", bundle.chars().count() - 1));
        assert_eq!(bundle, project.bundle(&format!("main.rs --step {step}")));
        assert_eq!(bundle.matches(word).count(), left, "{step}");
    }
    let limit = bundle.chars().count() - 1;
    project.assert_fails(&format!("main.rs --limit {limit}"), 1, ", 1 over the limit");
}

#[test]
fn a_readable_bundle_goes_no_further_than_pruning() {
    let project = wordy();
    let args = "main.rs --readable --limit 100";
    assert_eq!(project.bundle(args), project.bundle("main.rs --step prune"));
    assert!(project.notes(args).contains("leave out --readable"));
}

#[test]
fn pruning_takes_out_every_kind_of_unused_item() {
    let project = Project::new(
        r#"--- main.rs
use shapes::{Gone1, Kept, gone2::{self, GONE3}};
use std::collections::BTreeMap;
macro_rules! gone4 { () => { gone5() } }
fn gone5() { gone5() }
mod shapes {
    pub struct Kept;
    pub struct Gone1;
    impl Drop for Gone1 { fn drop(&mut self) { super::gone5() } }
    impl From<Gone1> for Kept { fn from(_: Gone1) -> Self { Kept } }
    impl Kept { pub fn used(&self) {} fn gone6(&self) {} }
    pub trait Gone7 { fn gone8(&self); }
    impl Gone7 for Kept { fn gone8(&self) {} }
    pub mod gone2 { pub static GONE3: u8 = 0; pub fn used() {} }
}
#[test] fn gone9() {}
fn main() { Kept.used(); print!("done") }"#,
    );
    let bundle = project.bundle("main.rs --step prune").to_lowercase();
    assert!(
        !bundle.contains("gone") && !bundle.contains("btreemap"),
        "{bundle}"
    );
    assert_eq!(project.output_of_bundle("main.rs --step prune"), "done");
}

#[test]
fn what_acts_without_being_named_stays() {
    let project = Project::new(
        r#"--- main.rs
mod counting {
    use std::alloc::*;
    pub static mut IN_USE: bool = false;
    struct Counter;
    unsafe impl GlobalAlloc for Counter {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 { IN_USE = true; System.alloc(layout) }
        unsafe fn dealloc(&self, at: *mut u8, layout: Layout) { System.dealloc(at, layout) }
    }
    #[global_allocator]
    static ALLOCATOR: Counter = Counter;
}
mod unnamed {
    #[no_mangle] extern "C" fn answer_here() -> u8 { 42 }
    #[unsafe(export_name = "other_answer")] extern "C" fn whatever() -> u8 { 43 }
}
extern "C" { fn answer_here() -> u8; fn other_answer() -> u8; }
fn main() {
    let boxed = Box::new(9);
    unsafe { print!("{boxed} {} {} {}", { counting::IN_USE }, answer_here(), other_answer()) }
}"#,
    );
    assert_eq!(project.output_of_bundle("main.rs --minify"), "9 true 42 43");
}

#[test]
fn stringified_code_keeps_its_spaces() {
    let project = Project::new(
        r#"--- main.rs
use std::stringify as text;
macro_rules! show { ($($part:tt)*) => { println!("{}", stringify!(fixed + $($part)*)) } }
macro_rules! check { ($test:expr) => { println!("{} {}", stringify!($test), $test) } }
macro_rules! outer { ($($part:tt)*) => { check!($($part)*) } }
fn main() {
    let (first, second) = (0x10, 1_0);
    show!(first+second - [ 0x10 ,] /* gone */ 'label: {a} { b } #[allow(unused)]  crate::x);
    check!(first<second);
    outer!(first > second && (first, second,) != (1, 2));
    println!("{}", text!(first , second+1));
}"#,
    );
    project.assert_prints("main.rs", &project.rustc("main.rs"));
    let source = std::fs::read_to_string(project.path("main.rs")).unwrap();
    project.write("main.rs", source.replace("crate::x", "line!()"));
    project.assert_fails("main.rs", 2, "show! may print an argument");
}

#[test]
fn no_name_is_shortened_where_type_name_could_show_it() {
    let project = Project::new(
        r#"--- main.rs
mod pieces { pub struct Knight; }
fn main() { print!("{}", std::any::type_name::<pieces::Knight>().split_once("::").unwrap().1) }"#,
    );
    assert_eq!(
        project.output_of_bundle("main.rs --minify"),
        "pieces::Knight"
    );
    assert!(project
        .notes("main.rs --no-check")
        .contains("warning: type_name"));
    project.assert_fails("main.rs", 2, "type_name would give paths");
}

#[test]
fn a_bundle_that_does_not_compile_gives_way_to_a_milder_one() {
    // The format's name is in two pieces, so that only its argument is shortened.
    let project = Project::new(
        r#"--- main.rs
fn main() { print!(concat!("{", "wo", "rd_here}"), word_here = 5) }"#,
    );
    let notes = project.notes("main.rs --minify -o out.rs");
    assert!(
        notes.contains("a milder bundle was tried") && notes.contains("stripped"),
        "{notes}"
    );
    assert_eq!(project.rustc("out.rs"), "5");
}

#[test]
fn source_that_does_not_compile_gives_the_error_and_no_file() {
    let project =
        Project::new("--- main.rs\nfn main() { let wrong: u8 = \"text\"; }\n--- out.rs\nkept");
    for extent in ["", "--minify"] {
        let args = format!("main.rs -o out.rs {extent}");
        project.assert_fails(&args, 2, "let wrong: u8 = \"text\";");
        assert_eq!(std::fs::read(project.path("out.rs")).unwrap(), b"kept");
    }
}

#[test]
fn without_a_compiler_only_the_built_in_bots_go_unchecked() {
    let project = wordy();
    let without = |args| {
        project
            .bundler(args)
            .env("RUSTC", "absent-rustc")
            .output()
            .unwrap()
    };
    let refused = without("main.rs");
    assert_eq!(refused.status.code(), Some(1));
    assert!(text(&refused.stderr).contains("cannot run absent-rustc"));
    assert!(without("main.rs --no-check").status.success());
    let built_in = without("tictactoe");
    assert!(built_in.status.success() && text(&built_in.stderr).contains("was not compiled"));
}

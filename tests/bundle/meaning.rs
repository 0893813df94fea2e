//! A bundle does what its source does, and holds nothing else.

use crate::{bundle_bot, scratch, text, FIXTURE};
use std::path::Path;
use std::process::{Command, Output};

/// Runs the compiler, and gives its warnings.
fn rustc(folder: &Path, args: &[&str]) -> String {
    let mut command = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    command.args(["--edition", "2021"]).args(args);
    let output = command.current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", text(&output.stderr));
    text(&output.stderr).to_owned()
}

fn run(program: &Path) -> Output {
    let output = Command::new(program).output().unwrap();
    assert!(output.status.success(), "{}", text(&output.stderr));
    output
}

fn run_unbundled(folder: &Path, flags: &[&str]) -> Output {
    let library = format!("{FIXTURE}/lib.rs");
    let args = [&library, "--crate-type=lib", "--crate-name=engine"];
    rustc(folder, &[&args, flags].concat());
    let main = "fn main() -> std::process::ExitCode { engine::tricky::main() }";
    std::fs::write(folder.join("plain.rs"), main).unwrap();
    rustc(folder, &["plain.rs", "--extern", "engine=libengine.rlib"]);
    run(&folder.join("plain"))
}

fn bundle(flags: &[&str]) -> String {
    let args = [&["tricky", "--source", FIXTURE], flags].concat();
    let output = bundle_bot(Path::new("."), &args);
    assert!(output.status.success(), "{}", text(&output.stderr));
    text(&output.stdout).to_owned()
}

fn assert_same_output(name: &str, rustc_flags: &[&str], bundle_flags: &[&str]) {
    let folder = scratch(name);
    let expected = run_unbundled(&folder, rustc_flags);
    assert_eq!(text(&expected.stderr), "with crates");
    for layout in [&[][..], &["--readable"]] {
        let source = bundle(&[bundle_flags, layout].concat());
        std::fs::write(folder.join("bundle.rs"), source).unwrap();
        assert_eq!(rustc(&folder, &["bundle.rs"]), "", "warnings");
        let output = run(&folder.join("bundle"));
        assert_eq!(text(&output.stdout), text(&expected.stdout));
        assert_eq!(text(&output.stderr), "std alone");
    }
}

#[test]
fn a_bundle_prints_what_its_source_prints() {
    assert_same_output("contest", &[], &[]);
}

#[test]
fn with_tools_it_prints_what_the_local_build_prints() {
    assert_same_output("tools", &["--cfg", "feature=\"tools\""], &["--with-tools"]);
}

#[test]
fn what_the_bot_does_not_use_is_left_out() {
    for source in [bundle(&[]), bundle(&["--readable"])] {
        for marker in ["UNUSED", "OTHER GAME", "LOCAL COMMAND", "TEST CODE"] {
            assert!(!source.contains(marker), "{marker} is in:\n{source}");
        }
    }
}

#[test]
fn only_a_readable_bundle_keeps_names_layout_and_comments() {
    let (readable, minified) = (bundle(&["--readable"]), bundle(&[]));
    let function = "/// Twice the value.\npub fn double(value: u32) -> u32 {\n    \
                    // A comment for readers.\n    value * 2\n}\n";
    assert!(readable.contains(function), "{readable}");
    for word in ["Twice", "comment for", "double", "Halve", "pub ", "DEBUG"] {
        assert!(!minified.contains(word), "{word} is in:\n{minified}");
    }
    assert_eq!(minified.matches("trailing_zeros").count(), 1);
}

#[test]
fn the_same_source_gives_the_same_bundle() {
    assert_eq!(bundle(&[]), bundle(&[]));
}

//! What `-o` may replace, and how.

use crate::project::Project;
use std::fs;

fn assert_kept(project: &Project, path: &str, files: &[&str]) {
    for file in files {
        let before = fs::read(project.path(file)).unwrap();
        let args = format!("{path} --no-check -o {file}");
        project.assert_fails(&args, 2, "one of the sources");
        assert_eq!(fs::read(project.path(file)).unwrap(), before);
    }
}

fn bundle_twice(project: &Project, path: &str, file: &str) {
    for extent in ["--minify", ""] {
        project.bundle(&format!("{path} {extent} -o {file}"));
    }
    let written = fs::read_to_string(project.path(file)).unwrap();
    assert_eq!(written, project.bundle(path));
}

#[test]
fn a_rust_source_is_kept_though_the_bundle_does_not_need_it() {
    let project = Project::new(
        "--- Cargo.toml\nbot\ndefault-run = \"bot\"\n--- src/main.rs\n#[cfg(test)] mod tests;\nfn main() {}
--- src/tests.rs\nfn check() {}\n--- src/lib.rs\npub fn unused() {}\n--- src/bin/arena.rs\nfn main() {}
--- lone/main.rs\n#[cfg(test)] mod tests;\nfn main() {}\n--- lone/tests.rs\nfn check() {}
--- from_the_release.rs\nfn main() {}",
    );
    let sources = [
        "src/tests.rs",
        "src/lib.rs",
        "src/bin/arena.rs",
        "Cargo.toml",
    ];
    assert_kept(&project, ".", &sources);
    assert_kept(&project, "lone/main.rs", &["lone/tests.rs"]);
    bundle_twice(&project, ".", "src/bin/bundle.rs");
    bundle_twice(&project, ".", "from_the_release.rs");
}

#[test]
fn a_c_source_is_kept_though_the_bundle_does_not_need_it() {
    let project = Project::new(
        "--- main.c\nint main() {}\n--- old.c\nint evaluate() { return 1; }\n--- old.h\n#define A 1
--- test.c\n#include \"old.h\"\nint main() {}\n--- from_the_release.c\nint main() {}",
    );
    assert_kept(&project, "main.c", &["old.c", "old.h", "test.c"]);
    bundle_twice(&project, "main.c", "from_the_release.c");
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_leaves_the_last_bundle() {
    let code = format!("int main() {{}} // {}", "x".repeat(9000));
    let project = Project::new(&format!("--- out.txt\nkept\n--- main.c\n{code}"));
    // A limit on the size of files stands for a full disk.
    let mut shell = project.command("sh", "-c");
    shell.arg("trap '' XFSZ; ulimit -f 1; exec \"$0\" main.c --no-check -o out.txt");
    let output = shell
        .arg(env!("CARGO_BIN_EXE_bundle-bot"))
        .output()
        .unwrap();
    assert!(crate::text(&output.stderr).contains("cannot write out.txt"));
    assert_eq!(fs::read(project.path("out.txt")).unwrap(), b"kept");
    assert_eq!(fs::read_dir(project.path("")).unwrap().count(), 2);
}

//! What Cargo and a crate's edition give a program is carried over, or refused.

use crate::project::{cases, Project};

#[test]
fn variables_fragments_aliases_and_places_are_carried_over() {
    for (name, project, expected) in cases(include_str!("cases.txt")) {
        assert_eq!(project.cargo_run(""), expected, "{name}");
        project.assert_prints(".", &expected);
    }
}

#[test]
fn every_variable_of_cargos_has_its_value() {
    let names = "MANIFEST_DIR MANIFEST_PATH PKG_VERSION PKG_VERSION_MAJOR PKG_VERSION_MINOR \
        PKG_VERSION_PATCH PKG_VERSION_PRE PKG_AUTHORS PKG_NAME PKG_DESCRIPTION PKG_HOMEPAGE \
        PKG_REPOSITORY PKG_LICENSE PKG_LICENSE_FILE PKG_RUST_VERSION PKG_README CRATE_NAME \
        BIN_NAME PRIMARY_PACKAGE BIN_EXE_bot TARGET_TMPDIR";
    let print = |name| format!("println!(\"{{:?}}\", option_env!(\"CARGO_{name}\"));");
    let code: String = names.split(' ').map(print).collect();
    let project = Project::new(&format!(
        "--- Cargo.toml\nbot\nlicense-file = \"COPYING\"\n--- README.md\n--- COPYING\n\
         --- src/main.rs\nfn main() {{ {code} }}"
    ));
    assert_eq!(project.output_of_bundle("."), project.cargo_run(""));
}

#[test]
fn code_that_would_run_otherwise_in_2021_is_refused() {
    let kind = "macro_rules! kind { ($e:expr) => { 1 }; ($($t:tt)*) => { 2 } }
                macro_rules! pass { ($($t:tt)*) => { kind!($($t)*) } }";
    let count = "macro_rules! count { ($a:tt) => { 1 }; ($a:tt $b:tt) => { 2 } }";
    let project = |edition: &str, items: &str, code: &str| {
        Project::new(&format!(
            "--- Cargo.toml\nbot {edition}\n--- src/main.rs\n{items}\nfn main() {{\n{code}\n}}"
        ))
    };
    for (edition, items, code) in [
        ("2024", kind, "kind!(const { 2 + 2 });"),
        ("2024", kind, "pass!(_);"),
        ("2018", "", "panic!(\"{{\");"),
        ("2018", count, "count!(c\"text\");"),
    ] {
        project(edition, items, code).assert_fails(".", 2, code);
    }
    project(
        "2024",
        kind,
        "kind!((const { 4 })); pass!(Some(1).map(|_| 2));",
    )
    .notes(".");
}

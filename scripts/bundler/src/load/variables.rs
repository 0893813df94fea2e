//! The variables that Cargo gives `env!` and `option_env!`, and the settings that it gives `cfg`.

use crate::check::tools::{cargo, complaint, run};
use crate::inputs::Inputs;
use crate::load::cargo::MANIFEST;
use crate::syntax::literals::string_literal;
use anyhow::{bail, ensure, Result};
use cargo_metadata::camino::Utf8PathBuf;
use cargo_metadata::{Message, Package, Target};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Output;

/// The starts of the variables that Cargo sets anew for each crate.
const OF_A_CRATE: [&str; 4] = ["CARGO_PKG_", "CARGO_BIN_", "CARGO_CRATE_", "CARGO_PRIMARY_"];

/// `rust_version` is as the manifest has it.
pub fn of_crate(
    (package, target): (&Package, &Target),
    rust_version: Option<&str>,
    is_primary: bool,
) -> BTreeMap<String, String> {
    let version = &package.version;
    let text = |value: &Option<String>| value.clone().unwrap_or_default();
    let path = |value: &Option<Utf8PathBuf>| value.clone().unwrap_or_default().into_string();
    let values = [
        (
            "MANIFEST_DIR",
            path(&package.manifest_path.parent().map(Into::into)),
        ),
        ("MANIFEST_PATH", package.manifest_path.to_string()),
        ("CRATE_NAME", target.name.replace('-', "_")),
        ("PKG_NAME", package.name.to_string()),
        ("PKG_VERSION", version.to_string()),
        ("PKG_VERSION_MAJOR", version.major.to_string()),
        ("PKG_VERSION_MINOR", version.minor.to_string()),
        ("PKG_VERSION_PATCH", version.patch.to_string()),
        ("PKG_VERSION_PRE", version.pre.to_string()),
        ("PKG_AUTHORS", package.authors.join(":")),
        ("PKG_DESCRIPTION", text(&package.description)),
        ("PKG_HOMEPAGE", text(&package.homepage)),
        ("PKG_REPOSITORY", text(&package.repository)),
        ("PKG_LICENSE", text(&package.license)),
        ("PKG_LICENSE_FILE", path(&package.license_file)),
        ("PKG_README", path(&package.readme)),
        ("PKG_RUST_VERSION", rust_version.unwrap_or_default().into()),
    ];
    let program = target.is_bin().then(|| ("BIN_NAME", target.name.clone()));
    let primary = is_primary.then(|| ("PRIMARY_PACKAGE", "1".to_owned()));
    let values = values.into_iter().chain(program).chain(primary);
    values
        .map(|(name, value)| (format!("CARGO_{name}"), value))
        .collect()
}

pub fn is_of_a_crate(name: &str) -> bool {
    OF_A_CRATE.iter().any(|start| name.starts_with(start))
}

/// What Cargo, run in a folder, gives every crate under a name, as from `[env]` in its
/// configuration. It is asked by compiling a crate whose one error is that value.
pub fn configured(name: &str, folder: &Path, inputs: &Inputs) -> Result<Option<String>> {
    for above in folder.ancestors() {
        inputs.has(&above.join(".cargo/config.toml"));
    }
    let value = format!("env!({}, \"unset\")", string_literal(name));
    let code = format!("compile_error!(concat!(\"value \", {value}));");
    let output = probe(("check", &["--message-format=json"]), &code, folder)?;
    for message in Message::parse_stream(&output.stdout[..]).flatten() {
        if let Message::CompilerMessage(error) = message {
            let text = error.message.message;
            if text == "unset" || text.starts_with("value ") {
                return Ok(text.strip_prefix("value ").map(String::from));
            }
        }
    }
    bail!("Cargo did not say what {name} is:\n{}", complaint(&output))
}

/// The `cfg` settings that Cargo, run in a folder, gives every crate, as by its `rustflags`.
pub fn settings(folder: &Path) -> Result<Vec<String>> {
    let output = probe(("rustc", &["--", "--print", "cfg"]), "", folder)?;
    let said = String::from_utf8_lossy(&output.stdout);
    ensure!(
        !said.is_empty(),
        "Cargo did not list its `cfg` settings:\n{}",
        complaint(&output)
    );
    Ok(said.lines().map(|line| line.replace(' ', "")).collect())
}

/// Runs a command of Cargo's in a folder, on a crate that has just this code.
fn probe((name, options): (&str, &[&str]), code: &str, folder: &Path) -> Result<Output> {
    let package = tempfile::tempdir()?;
    let manifest = package.path().join(MANIFEST);
    let table = "[package]\nname = \"probe\"\n[lib]\npath = \"lib.rs\"\n[workspace]\n";
    fs::write(&manifest, table)?;
    fs::write(package.path().join("lib.rs"), code)?;
    let mut command = cargo(name);
    command.arg("--manifest-path").arg(manifest);
    command.arg("--target-dir").arg(package.path());
    run(command.args(options).current_dir(folder))
}

//! A single Rust file, which may use the site's crates.

use std::path::{Path, PathBuf};

use cargo_metadata::TargetKind;
use plyground_engine::site::{CRATES, EDITION};

use super::{announce, cargo, prerequisites, run_program, Job, Language, Read};
use crate::paths::{absolute, as_word, folder_of, read};
use crate::{cache, toolchain};
use plyground_text::bad_input;
use plyground_text::digest;

pub(super) static RUST: Language = Language {
    extensions: &["rs"],
    toolchain: toolchain::RUST,
    compile,
    command: run_program,
};

/// Only the compiler can tell a crate from a module called `time`, so a crate is added when the
/// compiler misses it. Most bots then need neither Cargo nor the network.
fn compile(job: &Job, out: &Path) -> anyhow::Result<Read> {
    let source = absolute(job.source);
    let folder = folder_of(&source);
    let (mut crates, mut crate_flags) = (Vec::new(), Vec::new());
    loop {
        let mut command = job.compiler.command();
        command.args(["--edition", EDITION, "--crate-name=bot", "--color=never"]);
        // A later level overrides this one, which it could not do with `-O`.
        command.args(["-Copt-level=3", "--emit=link,dep-info", "--out-dir"]);
        command.arg(out).args(&crate_flags).args(job.recipe.flags());
        command.arg(Path::new(".").join(source.file_name().unwrap_or_default()));
        let output = toolchain::attempt(command.current_dir(folder), job.source)?;
        if output.status.success() {
            let rules = read(&out.join("bot.d"))?;
            std::fs::remove_file(out.join("bot.d"))?;
            return Ok(prerequisites(&rules, folder));
        }
        let complaints = toolchain::complaints(&output);
        let names = CRATES.iter().map(|&(name, _)| name);
        let missed = names.filter(|name| !crates.contains(name) && misses(&complaints, name));
        let missed: Vec<_> = missed.collect();
        if missed.is_empty() {
            return Err(toolchain::refusal(job.source, &complaints));
        }
        crates.extend(missed);
        crate_flags = build_crates(job, &crates)?;
    }
}

fn misses(complaints: &str, name: &str) -> bool {
    const UNRESOLVED: [&str; 3] = ["error[E0432]", "error[E0433]", "error[E0463]"];
    let mut errors = complaints
        .lines()
        .filter(|line| UNRESOLVED.iter().any(|code| line.starts_with(code)));
    // For `extern crate libc` the compiler finds a private copy of its own, and refuses that.
    complaints.contains(&format!("extern crate {name}"))
        || errors
            .any(|line| line.contains(&format!("`{name}`")) || line.contains(&format!("`{name}::")))
}

/// Builds some of the site's crates, and gives the flags by which rustc finds them.
fn build_crates(job: &Job, names: &[&str]) -> anyhow::Result<Vec<String>> {
    announce(&format!("building {} for", names.join(", ")), job.source);
    let package = crates_package(job)?;
    let mut command = cargo::build_command(job.source, &package.join("target"))?;
    command
        .arg("--manifest-path")
        .arg(package.join("Cargo.toml"));
    command.args(["--features", &names.join(",")]);
    command.current_dir(folder_of(&absolute(job.source)));
    let output = toolchain::attempt(command.env("RUSTC", &job.compiler.path), job.source)?;
    if !output.status.success() {
        return Err(bad_input!(
            "{} uses {}, which Cargo cannot fetch or build:\n{}",
            job.source.display(),
            names.join(", "),
            toolchain::complaints(&output)
        ));
    }
    let mut flags = Vec::new();
    for artifact in cargo::artifacts(&output) {
        let (name, library) = (&artifact.target.name, artifact.filenames[0].as_std_path());
        if names.contains(&name.as_str()) && artifact.target.is_kind(TargetKind::Lib) {
            flags.push(format!("--extern={name}={}", as_word(library)?));
            flags.push(format!("-Ldependency={}", as_word(folder_of(library))?));
        }
    }
    Ok(flags)
}

/// A package with each of the site's crates as a feature. Each compiler has its own.
fn crates_package(job: &Job) -> anyhow::Result<PathBuf> {
    let mut manifest = format!(
        "[workspace]\nresolver = \"3\"\n\n[package]\nname = \"site\"\nedition = \"{EDITION}\"\n\n\
         [lib]\npath = \"lib.rs\"\n\n[dependencies]\n"
    );
    for (name, version) in CRATES {
        manifest += &format!("{name} = {{ version = \"={version}\", optional = true }}\n");
    }
    let content = digest(&[manifest.as_bytes(), &job.compiler.version].concat());
    let package = cache::entry(&format!("crates-{content}"))?;
    if !package.is_dir() {
        let draft = cache::draft()?;
        std::fs::write(draft.path().join("Cargo.toml"), manifest)?;
        std::fs::write(draft.path().join("lib.rs"), "")?;
        cache::publish(draft, &package)?;
    }
    Ok(package)
}

//! Compiles Rust as the site does, with those of its crates that a program uses.

use crate::check::tools::{cargo, compile, output_of, tool};
use crate::load::cargo::{read_metadata, MANIFEST};
use crate::project::Compiled;
use crate::syntax::tokens::is_word_character;
use anyhow::{Context, Result};
use cargo_metadata::{Artifact, Message};
use plyground_engine::site;
use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The crates whose items the site's crates export as their own.
const REEXPORTED: [&str; 3] = ["either", "rand_core", "time-core"];

pub struct Compiler {
    site_crates: BTreeSet<&'static str>,
}

impl Compiler {
    pub fn with(site_crates: BTreeSet<&'static str>) -> Self {
        Self { site_crates }
    }

    pub fn compile(&self, file: &Path, folder: &Path, optimised: bool) -> Result<Compiled> {
        let mut command = self.rustc(site::EDITION)?;
        // These give the checks of an optimised build, at any speed.
        command.args([
            "-Cdebug-assertions=off",
            "-Coverflow-checks=off",
            "-Awarnings",
        ]);
        command.args(optimised.then_some("-O")).arg(file);
        compile(&mut command, folder)
    }

    pub fn rustc(&self, edition: &str) -> Result<Command> {
        let mut command = tool("RUSTC", "rustc");
        command.args(["--edition", edition, "--crate-name=bundle", "--color=never"]);
        if self.site_crates.is_empty() {
            return Ok(command);
        }
        let mut build = self.cargo("build")?;
        let built = output_of(build.arg("--message-format=json-render-diagnostics"));
        for artifact in artifacts(&built.context("cannot build the site's crates")?) {
            let (name, file) = (&artifact.target.name, artifact.filenames.first());
            if let Some(file) = file.filter(|_| self.site_crates.contains(&**name)) {
                command.arg(format!("--extern={name}={file}"));
                command.args(file.parent().map(|folder| format!("-Ldependency={folder}")));
            }
        }
        Ok(command)
    }

    /// A Cargo command in a cached package that depends on the site's crates.
    fn cargo(&self, verb: &str) -> Result<Command> {
        let names = Vec::from_iter(self.site_crates.iter().copied()).join("-");
        let folder = crate::cache_folder().join(names);
        let used = site::CRATES
            .iter()
            .filter(|(name, _)| self.site_crates.contains(name));
        let used: String = used
            .map(|(name, version)| format!("{name} = \"={version}\"\n"))
            .collect();
        let manifest = format!(
            "[package]\nname = \"site\"\nedition = \"{}\"\nrust-version = \"{}\"\nresolver = \"3\"\n\
             [lib]\npath = \"lib.rs\"\n[workspace]\n[profile.dev]\ndebug = false\n[dependencies]\n{used}",
            site::EDITION,
            env!("CARGO_PKG_RUST_VERSION"),
        );
        if fs::read_to_string(folder.join(MANIFEST)).ok().as_ref() != Some(&manifest) {
            fs::create_dir_all(&folder)
                .and_then(|()| fs::write(folder.join("lib.rs"), ""))
                .and_then(|()| fs::write(folder.join(MANIFEST), manifest))
                .with_context(|| format!("cannot write in {}", folder.display()))?;
        }
        let mut command = cargo(verb);
        command
            .env("CARGO_TARGET_DIR", folder.join("target"))
            .current_dir(folder);
        Ok(command)
    }

    /// Every word in the code of the site's crates that are in use.
    pub fn site_words(&self) -> Result<HashSet<String>> {
        let mut words = HashSet::new();
        if self.site_crates.is_empty() {
            return Ok(words);
        }
        for package in read_metadata(&mut self.cargo("metadata")?)?.packages {
            let name = package.name.as_str();
            if self.site_crates.contains(name) || REEXPORTED.contains(&name) {
                words.insert(name.to_owned());
                add_words(
                    package.manifest_path.with_file_name("src").as_ref(),
                    &mut words,
                )?;
            }
        }
        Ok(words)
    }
}

fn add_words(path: &Path, words: &mut HashSet<String>) -> Result<()> {
    if path.is_dir() {
        return fs::read_dir(path)?.try_for_each(|entry| add_words(&entry?.path(), words));
    }
    let text = String::from_utf8_lossy(&fs::read(path)?).into_owned();
    let code = text
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    words.extend(
        code.flat_map(|line| line.split(|c| !is_word_character(c)))
            .map(String::from),
    );
    Ok(())
}

fn artifacts(messages: &str) -> impl Iterator<Item = Artifact> + '_ {
    Message::parse_stream(messages.as_bytes()).filter_map(|message| match message {
        Ok(Message::CompilerArtifact(artifact)) => Some(artifact),
        _ => None,
    })
}

/// The program that Cargo's messages say it built.
pub fn built_program(messages: &str) -> Result<PathBuf> {
    let program = artifacts(messages)
        .filter_map(|artifact| artifact.executable)
        .last();
    program.map(PathBuf::from).context("Cargo built no program")
}

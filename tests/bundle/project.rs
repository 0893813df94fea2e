//! A user's project in a folder of its own, built normally and through bundles.

use crate::text;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::TempDir;

/// It lies outside this checkout, whose workspace would claim it.
pub struct Project(TempDir);

impl Project {
    /// In `files`, a line `--- PATH` opens each file. A manifest gets its `[package]` table from
    /// a first line `NAME` or `NAME EDITION`.
    pub fn new(files: &str) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        for file in format!("\n{files}").split("\n--- ").skip(1) {
            let (path, content) = file.split_once('\n').unwrap_or((file, ""));
            match path.ends_with("Cargo.toml") && !content.starts_with('[') {
                true => project.write(path, manifest(content)),
                false => project.write(path, content),
            }
        }
        project
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), content).unwrap();
    }

    pub fn command(&self, program: impl AsRef<Path>, args: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(args.split_whitespace()).current_dir(&self.0);
        command.env("CARGO_TARGET_DIR", self.path("target"));
        command
    }

    /// What a command prints. It has to succeed.
    pub fn run(&self, program: impl AsRef<Path>, args: &str) -> String {
        let output = self.command(program, args).output().unwrap();
        assert!(output.status.success(), "{args}: {}", text(&output.stderr));
        text(&output.stdout).to_owned()
    }

    pub fn bundler(&self, args: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_bundle-bot"), args)
    }

    pub fn try_bundle(&self, args: &str) -> Output {
        self.bundler(args).output().unwrap()
    }

    /// The first bundle that is tried, so that no fall back to a milder one hides a fault.
    pub fn bundle(&self, args: &str) -> String {
        self.run(
            env!("CARGO_BIN_EXE_bundle-bot"),
            &format!("{args} --no-check"),
        )
    }

    /// What `bundle-bot` says when it succeeds.
    pub fn notes(&self, args: &str) -> String {
        let output = self.try_bundle(args);
        assert!(output.status.success(), "{}", text(&output.stderr));
        text(&output.stderr).to_owned()
    }

    pub fn assert_fails(&self, args: &str, status: i32, cause: &str) {
        let output = self.try_bundle(args);
        let message = text(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{message}");
        assert!(message.contains(cause), "{cause} is not in: {message}");
        assert!(output.stdout.is_empty());
    }

    /// What a Rust file prints.
    pub fn rustc(&self, file: &str) -> String {
        let rustc = std::env::var_os("RUSTC").unwrap_or("rustc".into());
        let program = format!("program{}", std::env::consts::EXE_SUFFIX);
        self.run(
            rustc,
            &format!("--edition 2021 -Awarnings {file} -o {program}"),
        );
        self.run(self.path(&program), "")
    }

    pub fn cargo_run(&self, args: &str) -> String {
        self.run(env!("CARGO"), &format!("run --quiet --offline {args}"))
    }

    /// What a bundle prints, in a folder that has nothing else.
    pub fn output_of_bundle(&self, args: &str) -> String {
        let alone = Self::new("");
        alone.write("bundle.rs", self.bundle(args));
        alone.rustc("bundle.rs")
    }

    /// Checks the mildest bundle and the smallest.
    pub fn assert_prints(&self, args: &str, expected: &str) {
        for extent in ["", "--minify"] {
            assert_eq!(
                self.output_of_bundle(&format!("{args} {extent}")),
                expected,
                "{extent}"
            );
        }
    }
}

/// Each project of a list, with its name and what it prints. A line `=== NAME` opens each.
pub fn cases(list: &str) -> impl Iterator<Item = (&str, Project, String)> {
    list.split("=== ").skip(1).map(|case| {
        let (name, files) = case.split_once('\n').unwrap();
        let project = Project::new(files);
        let expected = fs::read_to_string(project.path("expected")).unwrap();
        (name, project, format!("{}\n", expected.trim_end()))
    })
}

fn manifest(short: &str) -> String {
    let (first, rest) = short.split_once('\n').unwrap_or((short, ""));
    let (name, edition) = first.split_once(' ').unwrap_or((first, "2021"));
    format!("[package]\nname = \"{name}\"\nversion = \"1.2.3\"\nedition = \"{edition}\"\n{rest}\n")
}

//! Runs Cargo and the compilers.

use crate::project::Compiled;
use anyhow::{ensure, Error, Result};
use std::fmt;
use std::path::Path;
use std::process::{Command, Output, Stdio};

/// How much of a compiler's complaint is shown. A minified bundle is one long line.
const LINES_SHOWN: usize = 30;
const COLUMNS_SHOWN: usize = 200;

/// The error for a tool that is not installed, cannot be started, or is not supported.
#[derive(Debug)]
pub struct MissingTool(pub String);

impl fmt::Display for MissingTool {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for MissingTool {}

/// Says what a missing tool was needed for.
pub fn while_checking(error: Error) -> Error {
    match error.is::<MissingTool>() {
        true => error.context("could not check the bundle (--no-check goes on without)"),
        false => error,
    }
}

/// The program that a variable such as `RUSTC` names, or else the usual one.
pub fn tool(variable: &str, usual: &str) -> Command {
    let chosen = std::env::var_os(variable).filter(|name| !name.is_empty());
    Command::new(chosen.unwrap_or_else(|| usual.into()))
}

pub fn cargo(verb: &str) -> Command {
    let mut command = tool("CARGO", "cargo");
    command.args([verb, "--quiet", "--color=never"]);
    command
}

pub fn run(command: &mut Command) -> Result<Output> {
    command.stdin(Stdio::null()).output().map_err(|error| {
        let name = command.get_program().to_string_lossy();
        MissingTool(format!("cannot run {name}: {error}")).into()
    })
}

/// What a command prints, or else its complaint as the error.
pub fn output_of(command: &mut Command) -> Result<String> {
    let output = run(command)?;
    let name = Path::new(command.get_program())
        .file_stem()
        .unwrap_or_default();
    ensure!(
        output.status.success(),
        "{} failed:\n{}",
        name.display(),
        complaint(&output)
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Runs a compiler that takes `-o`, for a program in a folder.
pub fn compile(command: &mut Command, folder: &Path) -> Result<Compiled> {
    let program = folder.join(format!("program{}", std::env::consts::EXE_SUFFIX));
    let output = run(command.arg("-o").arg(&program))?;
    Ok(match output.status.success() {
        true => Ok(program),
        false => Err(complaint(&output).replace(&folder.join("").display().to_string(), "")),
    })
}

/// What a tool wrote to stderr, from just before its first error on.
pub fn complaint(output: &Output) -> String {
    let text = String::from_utf8_lossy(&output.stderr);
    // The driver's own error, with the linker's exit status, comes after the cause.
    let is_error = |line: &str| line.contains(" error: ") && !line.contains("exit ");
    let first = text.trim().lines().position(is_error);
    let lines = text
        .trim()
        .lines()
        .skip(first.unwrap_or(0).saturating_sub(1));
    let lines = lines.take(LINES_SHOWN);
    let cut: Vec<String> = lines
        .map(|l| l.chars().take(COLUMNS_SHOWN).collect())
        .collect();
    cut.join("\n")
}

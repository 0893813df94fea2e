//! A Cargo folder that builds one program.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use cargo_metadata::{Artifact, Message};

use super::{announce, content_digest, prerequisites, version, Recipe};
use crate::files::Files;
use crate::paths::{absolute, as_word, folder_of};
use crate::{cache, toolchain, Prepared};
use plyground_text::bad_input;
use plyground_text::digest;

/// What, in a package's folder or one above it, says how the package is built.
const SETTINGS: [&str; 3] = ["Cargo.toml", "Cargo.lock", ".cargo/config.toml"];

/// The program is copied, so that a later build cannot change a run.
pub(super) fn build_folder(typed: &Path, recipe: &Recipe) -> anyhow::Result<Prepared> {
    announce("building", typed);
    let (folder, flags) = (absolute(typed), &recipe.own_flags);
    // In a shared target folder, Cargo takes two packages of one name for the same.
    let owner = digest(format!("{folder:?} {flags:?}").as_bytes());
    let target = cache::entry(&format!("target-{owner}"))?;
    let mut command = build_command(typed, &target)?;
    if !flags.is_empty() {
        let setting = format!("build.rustflags={}", serde_json::to_string(flags)?);
        command.args(["--config", &setting]);
    }
    let built = artifacts(&toolchain::run(command.current_dir(&folder), typed)?);
    let programs: Vec<_> = built.iter().flat_map(|each| &each.executable).collect();
    let [program] = programs.as_slice() else {
        let (folder, count) = (typed.display(), programs.len());
        return Err(bad_input!(
            "{folder} builds {count} programs; a player has to be one"
        ));
    };
    let program = program.as_std_path();
    let mut code = prerequisites(&program.with_extension("d"), &folder)?;
    code.extend(settings_files(&folder, &built));
    code.retain(|file| file.is_file() && !file.starts_with(&target));
    code.sort();
    code.dedup();
    let copy = cache::store_program(program, &File::open(program)?)?;
    Ok(Prepared {
        words: vec![as_word(&copy)?],
        version: Some(version(content_digest(&code)?, flags)),
        files: Files::built_from(&folder, code),
        is_compiled: true,
        ..Prepared::default()
    })
}

/// The manifests of the local packages, and the settings from `folder` up to its workspace.
fn settings_files(folder: &Path, built: &[Artifact]) -> Vec<PathBuf> {
    let local = built
        .iter()
        .filter(|each| each.package_id.repr.starts_with("path+"));
    let mut files: Vec<_> = local.map(|each| absolute(&each.manifest_path)).collect();
    for above in folder.ancestors() {
        files.extend(SETTINGS.map(|name| above.join(name)));
        if above.join("Cargo.lock").is_file() || above == folder_of(above) {
            break;
        }
    }
    files
}

/// A release build for `source`, which leaves all that it makes in `target`.
pub(super) fn build_command(source: &Path, target: &Path) -> anyhow::Result<Command> {
    let mut command = toolchain::CARGO.find(source)?.command();
    command.args([
        "build",
        "--release",
        "--message-format=json-render-diagnostics",
    ]);
    command.arg("--target-dir").arg(target);
    command.env("CARGO_BUILD_BUILD_DIR", target);
    Ok(command)
}

pub(super) fn artifacts(build: &Output) -> Vec<Artifact> {
    let messages = Message::parse_stream(build.stdout.as_slice());
    let artifacts = messages.filter_map(|message| match message {
        Ok(Message::CompilerArtifact(artifact)) => Some(artifact),
        _ => None,
    });
    artifacts.collect()
}

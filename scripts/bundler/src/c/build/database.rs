//! The program of a `compile_commands.json`, which lists compilations and no links.

use crate::c::build::command::CompilerCommand;
use crate::c::build::{absolute, Program, Source};
use crate::c::text::files::File;
use crate::inputs::Inputs;
use anyhow::{Context, Result};
use serde::Deserialize;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

#[derive(Deserialize)]
struct Entry {
    directory: PathBuf,
    file: PathBuf,
    arguments: Option<Vec<String>>,
    command: Option<String>,
}

/// A source, and the CMake target that it is compiled for.
type Compilation = (Source, String);

pub fn programs(database: &Path, main: &Path, inputs: &Inputs) -> Result<Vec<Program>> {
    if is_outdated(database) {
        return Ok(Vec::new());
    }
    let bytes = inputs.read(database)?;
    let entries: Vec<Entry> = serde_json::from_str(&plyground_text::decode(&bytes, "it")?)?;
    let mut all = Vec::new();
    for entry in entries {
        all.extend(compilation(entry, database)?);
    }
    let is_program = |path: &Path| {
        path != main && File::read(main, path, &Inputs::default()).is_ok_and(|f| f.has_main())
    };
    let rivals = all.iter().filter(|(source, _)| is_program(&source.path));
    let rivals: HashSet<_> = rivals.map(|(_, target)| target).collect();
    let targets = all.iter().filter(|(source, _)| source.path == main);
    let programs = targets.map(|(own, name)| {
        let mut seen = HashSet::from([main]);
        let is_own = |(_, target): &&Compilation| target == name;
        let libraries = all.iter().filter(|c| !is_own(c) && !rivals.contains(&c.1));
        let listed = all.iter().filter(is_own).chain(libraries);
        let listed = listed.filter(|(source, _)| source == own || seen.insert(&source.path));
        let sources = listed.map(|(source, target)| Source {
            is_optional: source != own && (target != name || rivals.contains(name)),
            ..source.clone()
        });
        Program {
            name: name.clone(),
            sources: sources.collect(),
        }
    });
    Ok(programs.collect())
}

/// Whether the build that a database was made from has changed since.
fn is_outdated(database: &Path) -> bool {
    let time = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    let beside = ["CMakeLists.txt", "Makefile"].map(|name| database.with_file_name(name));
    // CMake writes a Makefile of its own, just after the database.
    match database.with_file_name("CMakeCache.txt").exists() {
        true => time(&database.with_file_name("../CMakeLists.txt")).max(time(&beside[0])),
        false => time(&beside[0]).max(time(&beside[1])),
    }
    .is_some_and(|build| Some(build) > time(database))
}

fn compilation(entry: Entry, database: &Path) -> Result<Option<Compilation>> {
    let words = entry.arguments.or_else(|| shlex::split(&entry.command?));
    let words = words.with_context(|| format!("{} has no command", entry.file.display()))?;
    let folder = database.with_file_name("").join(entry.directory);
    let command = CompilerCommand::read(&words, &folder);
    let parts = command.output.iter().flat_map(|object| object.iter());
    let target = parts
        .rev()
        .find_map(|part| part.to_str()?.strip_suffix(".dir"));
    let target = target.unwrap_or_default().to_owned();
    let source = command.source(&absolute(&folder.join(entry.file)));
    Ok(source.map(|source| (source, target)))
}

//! The programs of a Makefile, from the commands that `make` would run.

use crate::c::build::command::{is_compiler, CompilerCommand};
use crate::c::build::{absolute, Program, Source};
use crate::check::tools::{complaint, run, tool};
use crate::inputs::Inputs;
use anyhow::{ensure, Result};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

const ENTERING: &str = ": Entering directory ";

pub fn programs(makefile: &Path, _main: &Path, _: &Inputs) -> Result<Vec<Program>> {
    let mut recipes = Recipes::default();
    recipes.read(&makefile.with_file_name(""), &[])?;
    Ok(recipes.programs)
}

#[derive(Default)]
struct Recipes {
    /// The sources in each object and archive.
    made: HashMap<PathBuf, Vec<Source>>,
    programs: Vec<Program>,
    /// The folder and the arguments of each `make` that has been read.
    asked: HashSet<(PathBuf, Vec<String>)>,
}

impl Recipes {
    fn read(&mut self, folder: &Path, arguments: &[String]) -> Result<()> {
        if !self.asked.insert((absolute(folder), arguments.to_vec())) {
            return Ok(());
        }
        let mut make = tool("MAKE", "make");
        make.args(["--dry-run", "--always-make", "--print-directory"]);
        // An outer `make` must not lend this one its jobs or its flags.
        make.env("LC_ALL", "C").env_remove("MAKEFLAGS");
        let output = run(make.args(arguments).current_dir(folder))?;
        ensure!(output.status.success(), "{}", complaint(&output));
        let mut folders = vec![folder.to_owned()];
        let script = String::from_utf8_lossy(&output.stdout).replace("\\\n", " ");
        let mut lines = script.lines().peekable();
        while let Some(line) = lines.next() {
            if let Some((_, folder)) = line.split_once(ENTERING) {
                folders.push(folder.trim_matches(['\'', '`']).into());
            } else if line.contains(": Leaving directory ") {
                folders.truncate(folders.len().max(2) - 1);
            } else if !lines.peek().is_some_and(|next| next.contains(ENTERING)) {
                self.read_line(line, &folders[folders.len() - 1]);
            }
        }
        Ok(())
    }

    fn read_line(&mut self, line: &str, folder: &Path) {
        let words = shlex::split(&line.replace("; ", " ; ")).unwrap_or_default();
        let mut folder = folder.to_owned();
        for command in words.split(|word| matches!(&**word, ";" | "&&" | "||" | "|")) {
            // Variables and wrappers such as `ccache` may come before the compiler.
            let is_prefix = |word: &&String| word.contains('=') || word.ends_with("cache");
            match &command[command.iter().take_while(is_prefix).count()..] {
                // A dry run follows `$(MAKE)`, and only prints a plain `make`. One that fails
                // here may need files that the real run makes, and adds no program.
                [verb, arguments @ ..] if verb == "make" => drop(self.read(&folder, arguments)),
                [verb, target] if verb == "cd" => folder = folder.join(target),
                [tool, _, archive, members @ ..] if tool == "ar" || tool.ends_with("-ar") => {
                    let members = members.iter().map(|name| absolute(&folder.join(name)));
                    let members = members.filter_map(|path| self.made.get(&key(&path)));
                    let mut sources = Vec::from_iter(members.flatten().cloned());
                    sources
                        .iter_mut()
                        .for_each(|source| source.is_optional = true);
                    let known = self.made.entry(key(Path::new(archive))).or_default();
                    known.extend(sources);
                }
                words @ [first, ..] if is_compiler(first) => {
                    self.compile(&CompilerCommand::read(words, &folder), &folder);
                }
                _ => {}
            }
        }
    }

    fn compile(&mut self, command: &CompilerCommand, folder: &Path) {
        let mut sources = Vec::new();
        for input in &command.inputs {
            match command.source(input) {
                Some(source) if !command.is_linking => {
                    let usual = folder.join(input.file_name().unwrap_or_default());
                    let object = command.output.clone().unwrap_or(usual.with_extension("o"));
                    self.made.insert(key(&object), vec![source]);
                }
                Some(source) => sources.push(source),
                None => sources.extend(self.made.get(&key(input)).into_iter().flatten().cloned()),
            }
        }
        if command.is_linking {
            let name = command.output.as_deref().and_then(Path::file_name);
            let name = name.map_or("a.out".into(), |name| name.to_string_lossy().into());
            self.programs.push(Program { name, sources });
        }
    }
}

/// What a file that may not exist yet is known by. `-l` gives only an archive's name.
fn key(path: &Path) -> PathBuf {
    match path.file_name() {
        Some(name) if path.extension().is_some_and(|ending| ending == "a") => name.into(),
        _ => path_clean::clean(path),
    }
}

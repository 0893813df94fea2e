//! The programs of a CMake project, from CMake's file API.

use crate::c::build::command::CompilerCommand;
use crate::c::build::{absolute, Program, Source};
use crate::check::tools::{output_of, tool};
use crate::inputs::Inputs;
use anyhow::Result;
use serde::Deserialize;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Target {
    name: String,
    id: String,
    r#type: String,
    name_on_disk: String,
    sources: Vec<Listed>,
    compile_groups: Vec<Group>,
    dependencies: Vec<Listed>,
    link: Group,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Group {
    language: String,
    #[serde(alias = "compileCommandFragments")]
    command_fragments: Vec<Listed>,
    includes: Vec<Listed>,
    defines: Vec<Listed>,
}

/// An element of any of the lists, each of which fills a field or two.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Listed {
    #[serde(alias = "path", alias = "fragment", alias = "define", alias = "id")]
    text: String,
    compile_group_index: Option<usize>,
}

pub fn programs(list: &Path, _main: &Path, inputs: &Inputs) -> Result<Vec<Program>> {
    let root = list.with_file_name("");
    let text = String::from_utf8_lossy(&inputs.read(list)?).to_lowercase();
    let is_project = text.replace(' ', "").contains("project(");
    if !is_project && root.join("../CMakeLists.txt").exists() {
        return Ok(Vec::new());
    }
    let targets = configure(&root)?;
    let programs = targets
        .iter()
        .filter(|target| target.r#type == "EXECUTABLE");
    let programs = programs.map(|program| Program {
        name: program.name.clone(),
        sources: program.linked_sources(&targets, &root),
    });
    Ok(programs.collect())
}

/// Configures a project in a folder that is thrown away.
fn configure(root: &Path) -> Result<Vec<Target>> {
    let folder = tempfile::tempdir()?;
    let api = folder.path().join(".cmake/api/v1");
    fs::create_dir_all(api.join("query"))?;
    fs::write(api.join("query/codemodel-v2"), "")?;
    let mut cmake = tool("CMAKE", "cmake");
    output_of(cmake.arg("-S").arg(root).arg("-B").arg(folder.path()))?;
    let mut targets = Vec::<Target>::new();
    let replies = fs::read_dir(api.join("reply"))?.flatten();
    let replies = replies.filter(|file| file.file_name().to_string_lossy().starts_with("target-"));
    for reply in replies {
        targets.push(serde_json::from_slice(&fs::read(reply.path())?)?);
    }
    targets.sort_by(|one, other| one.name.cmp(&other.name));
    targets.dedup_by(|one, other| one.name == other.name);
    Ok(targets)
}

impl Target {
    /// Its sources and its libraries', in the order in which they are initialised.
    fn linked_sources(&self, all: &[Self], root: &Path) -> Vec<Source> {
        let is_needed = |other: &&Self| self.dependencies.iter().any(|it| it.text == other.id);
        let place = |library: &Self| {
            let mut linked = self.link.command_fragments.iter();
            linked.position(|file| Path::new(&file.text).ends_with(&library.name_on_disk))
        };
        let of_type = |name: &str| {
            let libraries = all.iter().filter(is_needed);
            let mut libraries = Vec::from_iter(libraries.filter(|other| other.r#type == name));
            libraries.sort_by_key(|library| place(library));
            libraries
        };
        let targets = [
            of_type("SHARED_LIBRARY"),
            vec![self],
            of_type("OBJECT_LIBRARY"),
            of_type("STATIC_LIBRARY"),
        ];
        let targets = targets.into_iter().flatten();
        targets.flat_map(|target| target.sources(root)).collect()
    }

    fn sources(&self, root: &Path) -> Vec<Source> {
        let commands = Vec::from_iter(self.compile_groups.iter().map(|group| group.command(root)));
        let sources = self.sources.iter().filter_map(|listed| {
            let path: PathBuf = absolute(&root.join(&listed.text));
            Some(Source {
                is_optional: self.r#type == "STATIC_LIBRARY",
                ..commands.get(listed.compile_group_index?)?.source(&path)?
            })
        });
        sources.collect()
    }
}

impl Group {
    fn command(&self, root: &Path) -> CompilerCommand {
        let mut words = vec![if self.language == "C" { "cc" } else { "c++" }.to_owned()];
        words.extend(self.defines.iter().map(|it| format!("-D{}", it.text)));
        words.extend(self.includes.iter().map(|it| format!("-I{}", it.text)));
        let fragments = self.command_fragments.iter();
        words.extend(fragments.flat_map(|it| shlex::split(&it.text).unwrap_or_default()));
        CompilerCommand::read(&words, root)
    }
}

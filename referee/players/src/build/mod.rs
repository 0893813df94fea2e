//! Players given as source files or Cargo folders, compiled once and cached by content.

mod c;
mod cached;
mod cargo;
mod go;
mod java;
mod options;
mod rust;
mod typescript;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::Output;

pub use cargo::run_as_rustc_wrapper;
pub use options::BuildOptions;
pub(super) use options::Recipe;

use super::paths::{absolute, as_word, extension, read};
use super::toolchain::{complaints, refusal, Tool, Toolchain};
use super::Prepared;

static LANGUAGES: [&Language; 6] = [
    &c::C,
    &c::CPP,
    &go::GO,
    &java::JAVA,
    &rust::RUST,
    &typescript::TYPESCRIPT,
];

/// A language that is compiled.
struct Language {
    extensions: &'static [&'static str],
    toolchain: Toolchain,
    /// Builds into a folder, and gives the compiler's own list of what it read.
    compile: fn(&Job, &Path) -> anyhow::Result<Read>,
    /// The command that runs what is in that folder.
    command: fn(&Job, &Path) -> anyhow::Result<Vec<String>>,
}

/// What a compiler says that a build depends on, beside its source.
#[derive(Default)]
struct Read {
    files: Vec<PathBuf>,
    variables: Vec<String>,
}

/// A source file, and what it is built with.
struct Job<'a> {
    /// As typed.
    source: &'a Path,
    text: Vec<u8>,
    compiler: Tool,
    recipe: &'a Recipe,
}

/// Builds `path`, or gives `None` if it is neither a compiled language nor a Cargo folder.
pub(super) fn from_source(path: &Path, recipe: &Recipe) -> anyhow::Result<Option<Prepared>> {
    if path.join("Cargo.toml").is_file() {
        return cargo::build_folder(path, recipe).map(Some);
    }
    let language = language_of(path);
    language
        .map(|language| build(language, path, recipe))
        .transpose()
}

fn language_of(path: &Path) -> Option<&'static Language> {
    // To a compiler, a capital `.C` is C++.
    let extension = match path.extension() {
        Some(capital) if capital == "C" => "cpp".into(),
        _ => extension(path),
    };
    let mut languages = LANGUAGES.into_iter();
    languages.find(|language| language.extensions.contains(&extension.as_str()))
}

fn build(language: &Language, source: &Path, recipe: &Recipe) -> anyhow::Result<Prepared> {
    let job = Job {
        source,
        text: read(source)?,
        compiler: language.toolchain.find(source)?,
        recipe,
    };
    let (built, code) = cached::compile_once(language, &job)?;
    Ok(Prepared {
        words: (language.command)(&job, &built)?,
        code,
        build: Some(recipe.words()),
        submission: Some(job.text),
        ..Prepared::default()
    })
}

impl Job<'_> {
    /// The source as it would be after pasting: UTF-8, with no byte-order mark.
    fn pasted_text(&self) -> String {
        plyground_text::decode(&self.text, "")
            .map_or_else(|_| String::from_utf8_lossy(&self.text).into(), String::from)
    }

    /// Fails if the compiler refused a `copy` of the source, and says so under the source's name.
    fn check_copy(&self, compiled: &Output, copy: &str) -> anyhow::Result<()> {
        if compiled.status.success() {
            return Ok(());
        }
        let name = self.source.file_name().unwrap_or_default().display();
        let complaints = complaints(compiled).replace(&format!("{copy}:"), &format!("{name}:"));
        Err(refusal(self.source, &complaints))
    }
}

/// Only a person is told: cg-brutaltester takes any stderr from `judge` for a failure.
pub(super) fn announce(work: &str, path: &Path) {
    if std::io::stderr().is_terminal() {
        plyground_text::output::note(&format!("{work} {}", path.display()));
    }
}

fn program_in(folder: &Path) -> PathBuf {
    folder
        .join("bot")
        .with_extension(std::env::consts::EXE_EXTENSION)
}

/// The command of a language that compiles to a program.
fn run_program(_: &Job, built: &Path) -> anyhow::Result<Vec<String>> {
    Ok(vec![as_word(&program_in(built))?])
}

/// All that the rules of a makefile depend on. Its paths start from `folder`.
fn prerequisites(makefile: &[u8], folder: &Path) -> Read {
    let rules = String::from_utf8_lossy(makefile).replace("\r\n", "\n");
    let mut read = Read::default();
    for line in rules.replace("\\\n", " ").replace("\\ ", "\0").lines() {
        if let Some(setting) = line.strip_prefix("# env-dep:") {
            read.variables
                .extend(setting.split('=').next().map(String::from));
        } else if let Some((_, files)) = line.split_once(": ") {
            let unescaped = |file: &str| {
                file.replace('\0', " ")
                    .replace("\\#", "#")
                    .replace("$$", "$")
            };
            let files = files.split_ascii_whitespace().map(unescaped);
            read.files
                .extend(files.map(|file| absolute(folder.join(file))));
        }
    }
    read
}

//! Players given as source files or Cargo folders, compiled once and cached by content.

mod c;
mod cargo;
mod go;
mod java;
mod options;
mod rust;
mod typescript;

use std::fs;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::Output;
use std::time::SystemTime;

pub use options::BuildOptions;
pub(super) use options::Recipe;

use super::files::Files;
use super::paths::{absolute, as_word, extension, folder_of, read};
use super::toolchain::{complaints, refusal, Tool, Toolchain};
use super::{cache, Prepared};
use plyground_text::digest;

static LANGUAGES: [&Language; 6] = [
    &c::C,
    &c::CPP,
    &go::GO,
    &java::JAVA,
    &rust::RUST,
    &typescript::TYPESCRIPT,
];

/// Raise this when a language's flags change, so that no earlier build is taken from the cache.
const RECIPES_VERSION: u32 = 2;

/// A language that is compiled.
struct Language {
    extensions: &'static [&'static str],
    toolchain: Toolchain,
    /// Builds into a folder, and lists the user's files that it read, the source first.
    compile: fn(&Job, &Path) -> anyhow::Result<Vec<PathBuf>>,
    /// The command that runs what is in that folder.
    command: fn(&Job, &Path) -> anyhow::Result<Vec<String>>,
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

pub(super) fn is_compiled_source(path: &Path) -> bool {
    language_of(path).is_some()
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
    let (built, code) = compile_once(language, &job)?;
    let is_c = language.extensions == c::C.extensions || language.extensions == c::CPP.extensions;
    let mut flags = recipe.flags();
    flags.extend((is_c && recipe.site_build).then(|| "--site-build".into()));
    Ok(Prepared {
        words: (language.command)(&job, &built)?,
        version: Some(version(content_digest(&code)?, &flags)),
        files: Files::built_from(folder_of(&absolute(source)), code),
        submission: Some(job.text),
        is_compiled: true,
        outruns_site: is_c && !recipe.site_build,
    })
}

/// The cache has two steps, since only the compiler knows what a source includes:
/// the source leads to a list of files, and their content to the build.
fn compile_once(language: &Language, job: &Job) -> anyhow::Result<(PathBuf, Vec<PathBuf>)> {
    let key = job.cache_key();
    let entry = |code: &[PathBuf]| cache::entry(&format!("{key}-{}", content_digest(code)?));
    if let Some(list) = cache::recall(&key) {
        let code: Vec<_> = list.lines().map(PathBuf::from).collect();
        if let Some(built) = entry(&code).ok().filter(|built| built.is_dir()) {
            return Ok((built, code));
        }
    }
    announce("compiling", job.source);
    let (draft, began) = (cache::draft()?, SystemTime::now());
    let code = (language.compile)(job, draft.path())?;
    let built = entry(&code)?;
    // A file that was saved meanwhile would give its name to a build of its older text.
    let saved = |file: &PathBuf| fs::metadata(file).and_then(|file| file.modified());
    let compiling = began..SystemTime::now();
    if code
        .iter()
        .flat_map(saved)
        .any(|time| compiling.contains(&time))
    {
        anyhow::bail!("{} changed while it was compiled", job.source.display());
    }
    cache::publish(draft, &built)?;
    let list: anyhow::Result<Vec<_>> = code.iter().map(|file| as_word(file)).collect();
    cache::remember(&key, &list?.join("\n"))?;
    Ok((built, code))
}

impl Job<'_> {
    fn cache_key(&self) -> String {
        let flags = self.recipe.flags();
        // Flags may hold paths that start from the current folder.
        let here = (!flags.is_empty()).then(|| absolute("."));
        let (source, site_build) = (absolute(self.source), self.recipe.site_build);
        let crates = plyground_engine::site::CRATES;
        let recipe = format!(
            "{:?}",
            (RECIPES_VERSION, source, here, flags, site_build, crates)
        );
        digest(&[recipe.as_bytes(), &self.compiler.version, &self.text].concat())
    }

    /// The source as it would be after pasting: UTF-8, with no byte-order mark.
    fn pasted_text(&self) -> String {
        let text = String::from_utf8_lossy(&self.text);
        text.trim_start_matches('\u{feff}').into()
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

fn content_digest(files: &[PathBuf]) -> anyhow::Result<String> {
    let each = files.iter().map(|file| Ok(digest(&read(file)?)));
    Ok(digest(each.collect::<anyhow::Result<String>>()?.as_bytes()))
}

/// The same source with other flags is another version.
fn version(content: String, flags: &[String]) -> String {
    match flags {
        [] => content,
        _ => digest(format!("{content} {flags:?}").as_bytes()),
    }
}

/// Only a person is told: cg-brutaltester takes any stderr from `judge` for a failure.
fn announce(work: &str, path: &Path) {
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

/// The files that the first rule of a makefile depends on. Its paths start from `folder`.
fn prerequisites(makefile: &Path, folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let rules = String::from_utf8_lossy(&read(makefile)?).replace("\r\n", "\n");
    let joined = rules.replace("\\\n", " ").replace("\\ ", "\0");
    let rule = joined.lines().next().and_then(|rule| rule.split_once(": "));
    let files = rule.map_or("", |(_, files)| files).split_ascii_whitespace();
    let unescaped = |file: &str| {
        file.replace('\0', " ")
            .replace("\\#", "#")
            .replace("$$", "$")
    };
    Ok(files
        .map(|file| absolute(folder.join(unescaped(file))))
        .collect())
}

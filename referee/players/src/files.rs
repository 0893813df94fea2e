//! The user's files that make up a bot.

use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::mentions::{data_of_program, is_data, Text};
use super::paths::{absolute, extension, folder_of, read};
use plyground_text::digest;

/// A class path may be any folder, so its search has an end.
const MOST_FILES_SEARCHED: usize = 10_000;

/// All paths are whole.
#[derive(Clone, Debug, Default)]
pub(super) struct Files {
    /// The folder of the main file.
    home: PathBuf,
    wants_home: bool,
    /// What decides its version, the main file first.
    pub code: Vec<PathBuf>,
    /// Other files that it names. It may write these, so they are no part of its version.
    pub data: Vec<PathBuf>,
    /// Whether one of its scripts starts another, perhaps by a path from the working folder.
    pub has_wrapper: bool,
    /// Whether it has a script that cannot start with the line ends that it has.
    pub needs_mending: bool,
}

impl Files {
    /// The files of a compiled bot, whose compiler read `code`.
    pub fn built_from(home: &Path, code: Vec<PathBuf>) -> Files {
        let mut files = Files {
            home: home.into(),
            code,
            ..Files::default()
        };
        files.find_data();
        files
    }

    /// These programs and scripts, and all that they import or start.
    pub fn run_in_place(main: &[PathBuf]) -> Files {
        let mut files = Files::default();
        add_new(&mut files.code, main.to_vec());
        if let Some(first) = files.code.first() {
            files.home = folder_of(first).into();
        }
        let mut followed = 0;
        while let Some(path) = files.code.get(followed).cloned() {
            files.follow(&path);
            followed += 1;
        }
        files.find_data();
        files
    }

    /// Adds the code that `path` leads to.
    fn follow(&mut self, path: &Path) {
        let content = fs::read(path).unwrap_or_default();
        let Some(text) = &as_text(&content) else {
            return;
        };
        let file = Text { path, text };
        let started = file.started(&[folder_of(path), &self.home, Path::new(".")]);
        self.has_wrapper |= started.iter().any(|other| absolute(other) != path);
        self.needs_mending |= mended(path, &content).is_some();
        add_new(&mut self.code, [file.modules(&self.home), started].concat());
    }

    fn find_data(&mut self) {
        let (mut at_home, mut anywhere) = (Vec::new(), Vec::new());
        for path in &self.code {
            let content = fs::read(path).unwrap_or_default();
            let Some(text) = &as_text(&content) else {
                at_home.extend(data_of_program(path, &content));
                continue;
            };
            let (file, folders) = (
                Text { path, text },
                [&self.home, folder_of(path), Path::new(".")],
            );
            at_home.extend(file.data(&folders[..2]));
            anywhere.extend(file.data(&folders));
        }
        self.add_data(at_home);
        let found_at_home = self.data.len();
        self.add_data(anywhere);
        self.wants_home =
            found_at_home > 0 && found_at_home == self.data.len() && !self.has_wrapper;
    }

    fn add_data(&mut self, data: Vec<PathBuf>) {
        add_new(&mut self.data, data);
        self.data.retain(|file| !self.code.contains(file));
    }

    /// Adds the files that the bot's arguments name.
    pub fn add_arguments(&mut self, arguments: &[String]) {
        let named = arguments.iter().map(PathBuf::from);
        self.add_data(named.filter(|file| is_data(file)).collect());
    }

    /// The main file's folder, if the bot names a file there, and none that is only here.
    pub fn wanted_folder(&self) -> Option<&Path> {
        (self.wants_home && self.home != absolute(".")).then_some(&self.home)
    }

    /// A digest of the main file, then `+` and one of the rest, if there are more.
    pub fn version(&self) -> anyhow::Result<Option<String>> {
        let each = self.code.iter().map(|file| Ok(digest(&read(file)?)));
        Ok(match &each.collect::<anyhow::Result<Vec<_>>>()?[..] {
            [] => None,
            [main] => Some(main.clone()),
            [main, rest @ ..] => Some(format!("{main}+{}", digest(rest.concat().as_bytes()))),
        })
    }
}

fn as_text(content: &[u8]) -> Option<Cow<'_, str>> {
    (!content.contains(&0)).then(|| String::from_utf8_lossy(content))
}

fn add_new(list: &mut Vec<PathBuf>, files: Vec<PathBuf>) {
    for file in files.iter().map(absolute) {
        if !list.contains(&file) {
            list.push(file);
        }
    }
}

/// A script with LF for CRLF, where CR would spoil its `#!` line or its commands.
pub(super) fn mended(path: &Path, content: &[u8]) -> Option<String> {
    let text = std::str::from_utf8(content).ok()?;
    let has_interpreter = ["py", "js", "mjs", "cjs"].contains(&extension(path).as_str());
    let minds_cr = extension(path) == "sh" || text.starts_with("#!") && !has_interpreter;
    let first_line = text.split_inclusive('\n').next()?;
    (minds_cr && first_line.ends_with("\r\n")).then(|| text.replace("\r\n", "\n"))
}

/// The file at `path`, or those in that folder and below.
pub(super) fn files_under(path: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().flatten();
    let paths = entries
        .take(MOST_FILES_SEARCHED)
        .map(|entry| entry.into_path());
    paths.filter(|path| path.is_file())
}

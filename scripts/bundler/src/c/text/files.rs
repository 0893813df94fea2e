//! The files of a C or C++ project, and which includes which.

use crate::c::text::classes::{classes, Class};
use crate::c::text::expansion::{code, expanded_code};
use crate::c::text::lines::{lex, words, Line, Token};
use crate::c::text::statements::{statements, Declaration, Statement};
use crate::inputs::{Inputs, NESTING_LIMIT};
use crate::syntax::tokens::Span;
use anyhow::{ensure, Context, Result};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

/// An index into [`Files::all`].
pub type FileId = usize;

#[derive(Default)]
pub struct File {
    /// Its path as the compiler is given it, or finds it.
    pub name: String,
    pub text: String,
    pub lines: Vec<Line>,
    /// The local file that each `#include` line reads, by the line's index.
    pub includes: BTreeMap<usize, FileId>,
    pub words: HashSet<String>,
    pub statements: Vec<Statement>,
    pub classes: Vec<Class>,
}

impl File {
    /// A file by itself, without what it includes.
    pub fn read(root: &Path, path: &Path, inputs: &Inputs) -> Result<Self> {
        let mut file = Self::unparsed(root, path, inputs)?;
        file.statements = statements(&code(&file.lines));
        Ok(file)
    }

    fn unparsed(root: &Path, path: &Path, inputs: &Inputs) -> Result<Self> {
        let name = name_of(path);
        let bytes = inputs.read(&root.join(path));
        let bytes = bytes.with_context(|| format!("cannot read {name}"))?;
        let text = plyground_text::decode(&bytes, &name)?.replace("\r\n", "\n");
        let file = Self::of_text(name, text);
        // In a comment, text of another encoding does no harm.
        let mut tokens = file.lines.iter().flat_map(|line| &line.tokens);
        let is_damaged = str::from_utf8(&bytes).is_err()
            && tokens.any(|token| token.text.contains(char::REPLACEMENT_CHARACTER));
        ensure!(!is_damaged, "{} is not UTF-8 text", file.name);
        Ok(file)
    }

    fn of_text(name: String, text: String) -> Self {
        let lines = lex(&text);
        let words = words(lines.iter().flat_map(|line| &line.tokens));
        Self {
            words: words.map(String::from).collect(),
            name,
            text,
            lines,
            ..Self::default()
        }
    }

    pub fn declarations(&self) -> impl Iterator<Item = &Declaration> {
        let statements = self.statements.iter();
        statements.flat_map(|statement| &statement.declarations)
    }

    /// Whether it has a `main` outside any `#if`, under which that would be the file's own test.
    pub fn has_main(&self) -> bool {
        let mut depth = 0;
        let is_outside_conditions = self.lines.iter().any(|line| {
            depth += line.nesting();
            depth == 0 && line.tokens.iter().any(|token| token.text == "main")
        });
        let is_main = |d: &Declaration| d.name == "main" && d.scope.is_empty();
        is_outside_conditions && self.declarations().any(is_main)
    }

    /// The indices of the lines that have a token in a span.
    pub fn lines_in(&self, span: &Span) -> std::ops::Range<usize> {
        let start = (self.lines).partition_point(|line| line.span().end <= span.start);
        start..(self.lines).partition_point(|line| line.span().start < span.end)
    }

    pub fn tokens_in(&self, span: &Span) -> impl Iterator<Item = &Token> {
        let span = span.clone();
        self.lines[self.lines_in(&span)]
            .iter()
            .flat_map(move |line| {
                let count_before = |at| line.tokens.partition_point(|token| token.span.start < at);
                &line.tokens[count_before(span.start)..count_before(span.end)]
            })
    }

    /// The index of the statement around an offset.
    pub fn statement_at(&self, at: usize) -> Option<usize> {
        let index = self.statements.partition_point(|s| s.span.end <= at);
        let statement = self.statements.get(index)?;
        (statement.span.start <= at).then_some(index)
    }

    /// What each `#include` line has after its directive, with the line's index.
    pub fn include_lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let lines = self.lines.iter().enumerate();
        let lines = lines.filter(|(_, line)| line.directive() == Some("include"));
        lines.filter_map(|(index, line)| Some((index, self.rest_of(line, 2)?)))
    }

    /// A line's text from one of its tokens on.
    pub fn rest_of(&self, line: &Line, token: usize) -> Option<&str> {
        Some(&self.text[line.tokens.get(token)?.span.start..line.span().end])
    }

    /// The macro of the `#ifndef` that encloses all of it.
    pub fn guard(&self) -> Option<&str> {
        let skipped = self
            .lines
            .iter()
            .take_while(|line| line.is_pragma(&["once"]))
            .count();
        let [test, definition, inner @ .., _] = &self.lines[skipped..] else {
            return None;
        };
        let name = definition
            .changed_macro()
            .filter(|_| definition.text(1) == "define")?;
        let test: String = test
            .tokens
            .iter()
            .map(|token| token.text.as_str())
            .collect();
        let forms = [
            format!("#ifndef{name}"),
            format!("#if!defined({name})"),
            format!("#if!defined{name}"),
        ];
        let mut depth = 1;
        let stays_inside = inner.iter().all(|line| {
            depth += line.nesting();
            depth > 1 || (depth == 1 && !line.is_else())
        });
        (forms.contains(&test) && stays_inside).then_some(name)
    }
}

/// Where a project's headers are looked for. Relative paths start at the root.
#[derive(Clone, Default)]
pub struct HeaderFolders {
    pub all: Vec<PathBuf>,
    /// Those that come last, and only for a name in quotes.
    pub quoted: Vec<PathBuf>,
}

pub struct Files<'a> {
    pub all: Vec<File>,
    pub root: &'a Path,
    pub inputs: &'a Inputs,
    folders: HeaderFolders,
    known: HashMap<PathBuf, FileId>,
    /// The file and the line of each macro's definitions.
    macros: HashMap<String, BTreeMap<FileId, usize>>,
    /// The stand-in for the command line of the source that is being loaded.
    preamble: Option<FileId>,
}

impl<'a> Files<'a> {
    pub fn new(root: &'a Path, folders: HeaderFolders, inputs: &'a Inputs) -> Self {
        Self {
            all: Vec::new(),
            known: HashMap::new(),
            macros: HashMap::new(),
            preamble: None,
            root,
            folders,
            inputs,
        }
    }

    /// Reads a source and all that it includes. `preamble` has the directives that its command
    /// line amounts to, and becomes a file too.
    pub fn load_source(&mut self, path: &Path, preamble: &str) -> Result<[FileId; 2]> {
        let text = format!("#pragma once\n{preamble}");
        let preamble = match self.known.get(Path::new(&text)) {
            Some(&id) => id,
            None => self.add(text.clone().into(), File::of_text(String::new(), text), 0)?,
        };
        self.preamble = Some(preamble);
        Ok([preamble, self.load(path, 0)?])
    }

    fn load(&mut self, path: &Path, depth: usize) -> Result<FileId> {
        ensure!(
            depth < NESTING_LIMIT,
            "files are nested more than {NESTING_LIMIT} deep"
        );
        let identity = self.identity(path);
        match self.known.get(&identity) {
            Some(&id) => Ok(id),
            None => self.add(
                identity,
                File::unparsed(self.root, path, self.inputs)?,
                depth,
            ),
        }
    }

    fn add(&mut self, identity: PathBuf, file: File, depth: usize) -> Result<FileId> {
        let id = self.all.len();
        self.known.insert(identity, id);
        self.all.push(file);
        for index in 0..self.all[id].lines.len() {
            let line = &self.all[id].lines[index];
            if line.directive() == Some("define") {
                let definitions = self.macros.entry(line.text(2).to_owned()).or_default();
                definitions.insert(id, index);
            } else if let Some(header) = self.included(&self.all[id], line) {
                let header = self.load(&header, depth + 1)?;
                self.all[id].includes.insert(index, header);
            }
        }
        let (file, seen) = (&self.all[id], self.closure(&[id]));
        let definition = |name: &str| {
            let known = self.macros.get(name)?;
            let (&home, &line) = seen.iter().find_map(|id| known.get_key_value(id))?;
            Some(&self.all[home].lines[line])
        };
        let code = expanded_code(&file.lines, &definition);
        let code = Vec::from_iter(&code);
        let file = &mut self.all[id];
        (file.statements, file.classes) = (statements(&code), classes(&code));
        Ok(id)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        let path = self.root.join(path);
        path.canonicalize().unwrap_or(path)
    }

    pub fn id_of(&self, path: &Path) -> Option<FileId> {
        self.known.get(&self.identity(path)).copied()
    }

    pub fn is_macro(&self, name: &str) -> bool {
        self.macros.contains_key(name)
    }

    /// The local file that a line includes, by its name or through a macro.
    fn included(&self, file: &File, line: &Line) -> Option<PathBuf> {
        let written = file.rest_of(line, 2);
        let mut written = written.filter(|_| line.directive() == Some("include"))?;
        for _ in 0..NESTING_LIMIT {
            let Some(known) = self.macros.get(written) else {
                break;
            };
            let given = self.preamble.and_then(|id| known.get_key_value(&id));
            let (&home, &line) = given.or(known.last_key_value())?;
            written = self.all[home].rest_of(&self.all[home].lines[line], 3)?;
        }
        self.find(file, written)
    }

    /// The local file that `"name"` or `<name>` means in a file.
    pub fn find(&self, from: &File, written: &str) -> Option<PathBuf> {
        let name = written.get(1..)?.split(['"', '>']).next()?;
        let beside = [Path::new(&from.name).with_file_name("")];
        let (first, last) = match written.chars().next()? {
            '"' => (&beside[..], &self.folders.quoted[..]),
            '<' => (&[][..], &[][..]),
            _ => return None,
        };
        let folders = first.iter().chain(&self.folders.all).chain(last);
        let mut paths = folders.map(|folder| folder.join(name.replace('\\', "/")));
        paths.find(|path| self.inputs.has(&self.root.join(path)))
    }

    /// Some files and all that they include, directly or not.
    pub fn closure(&self, roots: &[FileId]) -> BTreeSet<FileId> {
        let (mut found, mut pending) = (BTreeSet::new(), roots.to_vec());
        while let Some(id) = pending.pop() {
            if found.insert(id) {
                pending.extend(self.all[id].includes.values());
            }
        }
        found
    }
}

/// A path as it reads on any system.
pub fn name_of(path: &Path) -> String {
    let path = path.strip_prefix(".").unwrap_or(path).to_string_lossy();
    path.replace(std::path::MAIN_SEPARATOR, "/")
}

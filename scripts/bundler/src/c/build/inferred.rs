//! Finds the sources of a program that has no build: those that define what it declares.

use crate::c::build::{absolute, relative, Build, Flags, Source};
use crate::c::text::files::{File, Files, HeaderFolders};
use crate::c::text::statements::{Declaration, Linkage, Sort};
use crate::c::{Language, Selection};
use crate::inputs::Inputs;
use anyhow::{ensure, Result};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

/// The build of a main file, whose path is absolute. It is first, unless `--also` names it.
pub fn build(main: &Path, selection: &Selection, inputs: &Inputs) -> Result<Build> {
    let root = main.with_file_name("");
    let from_root = |path: &PathBuf| relative(&absolute(path), &root);
    let mut flags = Flags::default();
    selection.add_to(&mut flags);
    flags.folders = flags.folders.iter().map(from_root).collect();
    // Projects keep headers there only if their sources are in `src`, or beside `include`.
    let usual = ["include", "../include"].into_iter().map(PathBuf::from);
    let usual = usual.take(1 + usize::from(root.ends_with("src")));
    (flags.folders).extend(usual.filter(|folder| root.join(folder).is_dir()));
    let folders = HeaderFolders {
        all: flags.folders.clone(),
        quoted: vec![".".into()],
    };
    let mut search = Search {
        files: Files::new(&root, folders, inputs),
        preamble: flags.preamble(),
        left_out: selection.without.iter().map(from_root).collect(),
        sources: Vec::new(),
        program: Program::default(),
        neighbours: Neighbours::default(),
    };
    let mut named = Vec::from_iter(selection.also.iter().map(from_root));
    let main = relative(main, &root);
    named.splice(..0, (!named.contains(&main)).then_some(main));
    named.iter().try_for_each(|path| search.add(path))?;
    let sources = search.complete()?.into_iter().map(|path| Source {
        language: Language::of(&path).unwrap_or(Language::Cpp),
        flags: flags.clone(),
        is_optional: false,
        path,
    });
    Ok(Build {
        sources: sources.collect(),
        file: None,
        listed: Vec::new(),
        root,
    })
}

/// A definition's innermost class or namespace, and its name.
type Key = (String, String);

fn key(declaration: &Declaration) -> Key {
    let owner = declaration.scope.rsplit("::").nth(1).unwrap_or_default();
    (owner.to_owned(), declaration.name.clone())
}

fn exports(file: &File) -> impl Iterator<Item = &Declaration> {
    let definitions = file.declarations().filter(|d| d.is_definition);
    definitions.filter(|d| d.linkage == Linkage::External && d.name != "main")
}

/// What the files that have been taken declare and define.
#[derive(Default)]
struct Program {
    file_count: usize,
    words: HashSet<String>,
    types: HashSet<String>,
    /// The signatures of each name.
    declared: HashMap<String, HashSet<String>>,
    defined: HashMap<Key, HashSet<String>>,
    /// The words whose definitions are still to be looked for.
    pending: BTreeSet<String>,
}

impl Program {
    fn add(&mut self, file: &File) {
        self.words.extend(file.words.iter().cloned());
        self.pending.extend(file.words.iter().cloned());
        self.types
            .extend(file.classes.iter().map(|c| c.name.clone()));
        for declaration in file
            .declarations()
            .filter(|d| d.linkage != Linkage::Internal)
        {
            let signatures = match declaration.is_definition {
                true => self.defined.entry(key(declaration)).or_default(),
                false => self.declared.entry(declaration.name.clone()).or_default(),
            };
            signatures.insert(declaration.signature.clone());
        }
    }

    fn has(&self, definition: &Declaration) -> bool {
        let known = self.defined.get(&key(definition));
        known.is_some_and(|signatures| signatures.contains(&definition.signature))
    }

    fn declares(&self, definition: &Declaration) -> bool {
        let known = self.declared.get(&definition.name);
        known.is_some_and(|signatures| signatures.contains(&definition.signature))
    }

    /// Whether it has a name, and no definition of it under any signature.
    fn lacks(&self, definition: &Declaration) -> bool {
        let key = key(definition);
        let is_member = self.types.contains(&key.0) && self.words.contains(&key.1);
        (is_member || self.declared.contains_key(&key.1)) && !self.defined.contains_key(&key)
    }
}

/// The sources without a `main` that lie near the program's files, and are not yet among them.
#[derive(Default)]
struct Neighbours {
    folders: HashSet<PathBuf>,
    files: BTreeMap<PathBuf, File>,
    /// The neighbours that define each name.
    providers: HashMap<String, Vec<PathBuf>>,
}

struct Search<'a> {
    files: Files<'a>,
    preamble: String,
    left_out: Vec<PathBuf>,
    sources: Vec<PathBuf>,
    program: Program,
    neighbours: Neighbours,
}

impl Search<'_> {
    fn add(&mut self, source: &Path) -> Result<()> {
        self.neighbours.files.remove(source);
        if self.files.id_of(source).is_none() {
            self.files.load_source(source, &self.preamble)?;
            self.sources.push(source.to_owned());
        }
        while let Some(file) = self.files.all.get(self.program.file_count) {
            self.program.add(file);
            self.program.file_count += 1;
            for folder in source_folders(&Path::new(&file.name).with_file_name("")) {
                self.look_in(&self.files.root.join(folder));
            }
        }
        Ok(())
    }

    fn look_in(&mut self, folder: &Path) {
        let (root, folder) = (self.files.root, absolute(folder));
        if !self.neighbours.folders.insert(folder.clone()) {
            return;
        }
        let entries = std::fs::read_dir(&folder).into_iter().flatten().flatten();
        let paths = BTreeSet::from_iter(entries.map(|entry| relative(&entry.path(), root)));
        for path in paths {
            if Language::of(&path).is_none() || self.left_out.contains(&path) {
                continue;
            }
            // Files that turn out to be strangers do not count against the limits.
            let read = File::read(root, &path, &Inputs::default());
            let Some(file) = read.ok().filter(|file| !file.has_main()) else {
                continue;
            };
            for name in BTreeSet::from_iter(exports(&file).map(|export| &export.name)) {
                let providers = self.neighbours.providers.entry(name.clone());
                providers.or_default().push(path.clone());
                self.program.pending.insert(name.clone());
            }
            self.neighbours.files.insert(path, file);
        }
    }

    /// All the sources: those that were named, and those that they need.
    fn complete(mut self) -> Result<Vec<PathBuf>> {
        loop {
            while let Some(name) = self.program.pending.pop_first() {
                self.take(self.providers(&name))?;
            }
            let namesakes = self.neighbours_that(|file| self.is_namesake(file));
            if namesakes.is_empty() {
                break;
            }
            self.take(namesakes)?;
        }
        let doubtful = self.neighbours_that(|file| self.may_act_unnamed(file));
        ensure!(
            doubtful.is_empty(),
            "nothing names what these sources define, but they may act when the program starts: \
             {}; choose with --also or --without, or build with a Makefile",
            listed(&doubtful)
        );
        // A source that another includes is compiled with that one.
        let includes = self.files.all.iter().flat_map(|f| f.includes.values());
        let included = HashSet::<_>::from_iter(includes.map(|&id| Some(id)));
        let first = self.sources[0].clone();
        (self.sources).retain(|s| *s == first || !included.contains(&self.files.id_of(s)));
        Ok(self.sources)
    }

    /// Whether a neighbour is still outside the program, and could be linked with it.
    fn fits(&self, path: &Path, file: &File) -> bool {
        !exports(file).any(|export| self.program.has(export)) && self.files.id_of(path).is_none()
    }

    fn neighbours_that(&self, test: impl Fn(&File) -> bool) -> Vec<PathBuf> {
        let found = self.neighbours.files.iter();
        let found = found.filter(|(path, file)| test(file) && self.fits(path, file));
        found.map(|(path, _)| path.clone()).collect()
    }

    /// The neighbours that could join the program and have a definition of a name.
    fn defining(&self, name: &str, test: impl Fn(&Declaration) -> bool) -> Vec<PathBuf> {
        let providers = self.neighbours.providers.get(name).into_iter().flatten();
        let passes = |path: &&PathBuf| {
            let file = self.neighbours.files.get(*path);
            file.is_some_and(|file| {
                exports(file).any(|d| d.name == name && test(d)) && self.fits(path, file)
            })
        };
        providers.filter(passes).cloned().collect()
    }

    fn providers(&self, name: &str) -> Vec<PathBuf> {
        match self.defining(name, |definition| self.program.declares(definition)) {
            exact if exact.is_empty() => self.defining(name, |it| self.program.lacks(it)),
            exact => exact,
        }
    }

    fn take(&mut self, paths: Vec<PathBuf>) -> Result<()> {
        for path in paths {
            for export in self
                .neighbours
                .files
                .get(&path)
                .into_iter()
                .flat_map(exports)
            {
                let is_same =
                    |it: &Declaration| it.scope == export.scope && it.signature == export.signature;
                let rivals = self.defining(&export.name, is_same);
                ensure!(
                    rivals.len() < 2,
                    "`{}{}` is defined in each of {}; choose one with --also, or build with a \
                     Makefile",
                    export.scope,
                    export.name,
                    listed(&rivals)
                );
            }
            self.add(&path)?;
        }
        Ok(())
    }

    /// The program's headers that a neighbour includes.
    fn headers_of<'a>(&'a self, source: &'a File) -> impl Iterator<Item = PathBuf> + 'a {
        let headers = source.include_lines();
        let headers = headers.filter_map(|(_, written)| self.files.find(source, written));
        headers.filter(|header| self.files.id_of(header).is_some())
    }

    fn is_namesake(&self, source: &File) -> bool {
        let stem = Path::new(&source.name).file_stem();
        self.headers_of(source)
            .any(|header| header.file_stem() == stem)
    }

    /// Whether a neighbour has a variable whose initialiser may call the program.
    fn may_act_unnamed(&self, source: &File) -> bool {
        let is_value = |d: &Declaration| matches!(d.sort, Sort::Variable | Sort::Constant);
        let values = source.statements.iter();
        let mut values = values.filter(|statement| statement.declarations.iter().any(is_value));
        let calls_program = values.any(|value| {
            let mut tokens = source.tokens_in(&value.span);
            tokens.any(|token| token.text == "(" || self.program.types.contains(&token.text))
        });
        calls_program && self.headers_of(source).next().is_some()
    }
}

fn listed(paths: &[PathBuf]) -> String {
    Vec::from_iter(paths.iter().map(|path| path.display().to_string())).join(", ")
}

/// A folder, and where its headers' sources may be if it is under `include`.
fn source_folders(folder: &Path) -> Vec<PathBuf> {
    let mut folders = vec![folder.to_owned()];
    for above in folder.ancestors().filter(|it| it.ends_with("include")) {
        let sources = above.with_file_name("src");
        folders.extend(folder.strip_prefix(above).map(|below| sources.join(below)));
        folders.push(sources);
    }
    folders
}

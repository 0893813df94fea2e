//! Asks the user's own build for a program's sources, their order and their flags.

mod cmake;
mod command;
mod database;
pub mod inferred;
mod make;

use crate::c::text::files::{name_of, File};
use crate::c::{Language, Selection};
use crate::inputs::Inputs;
use anyhow::{bail, Context, Result};
use std::path::{Component, Path, PathBuf};

/// How many folders above the main file's are searched for a build.
const FOLDERS_ABOVE: usize = 3;

#[derive(Clone, Default, PartialEq)]
pub struct Flags {
    pub folders: Vec<PathBuf>,
    /// `-D` and `-U`, each with its argument.
    pub definitions: Vec<String>,
    /// The files of `-include`.
    pub forced: Vec<PathBuf>,
    /// Flags that change what code means, such as `-funsigned-char`.
    pub dialect: Vec<String>,
}

/// A file that the build compiles by itself.
#[derive(Clone, PartialEq)]
pub struct Source {
    pub path: PathBuf,
    pub language: Language,
    pub flags: Flags,
    /// Whether it is linked only if something needs it, as a library's member is.
    pub is_optional: bool,
}

/// Something that a build links.
struct Program {
    name: String,
    /// In the order of linking, with absolute paths.
    sources: Vec<Source>,
}

pub struct Build {
    /// The folder that the compiler runs in. Paths under it are relative.
    pub root: PathBuf,
    /// The file that it was read from. It is none if the sources were inferred.
    pub file: Option<PathBuf>,
    pub sources: Vec<Source>,
    /// The absolute paths of the sources of all its programs.
    pub listed: Vec<PathBuf>,
}

impl Flags {
    /// The directives that mean the same.
    pub fn preamble(&self) -> String {
        let definitions = self.definitions.iter().map(|flag| {
            let (name, value) = flag[2..].split_once('=').unwrap_or((&flag[2..], "1"));
            match flag.starts_with("-D") {
                true => format!("#define {name} {value}\n"),
                false => format!("#undef {name}\n"),
            }
        });
        let forced = (self.forced.iter()).map(|path| format!("#include \"{}\"\n", name_of(path)));
        definitions.chain(forced).collect()
    }
}

type Reader = fn(&Path, &Path, &Inputs) -> Result<Vec<Program>>;

/// The files that describe a build, in the order in which they are asked.
const READERS: [(&str, Reader); 6] = [
    ("compile_commands.json", database::programs),
    ("build/compile_commands.json", database::programs),
    ("CMakeLists.txt", cmake::programs),
    ("GNUmakefile", make::programs),
    ("Makefile", make::programs),
    ("makefile", make::programs),
];

impl Build {
    /// The nearest build that compiles a main file, whose path is absolute.
    pub fn of(
        main: &Path,
        name: Option<&str>,
        selection: &Selection,
        inputs: &Inputs,
    ) -> Result<Option<Self>> {
        let folders = main.ancestors().skip(1).take(1 + FOLDERS_ABOVE);
        for root in folders.filter(|_| !selection.ignore_build) {
            for (file, read) in READERS.map(|(file, read)| (root.join(file), read)) {
                if !inputs.has(&file) {
                    continue;
                }
                let programs = read(&file, main, inputs).with_context(|| {
                    let file = file.display();
                    format!("cannot tell what {file} builds (--ignore-build goes on without it)")
                })?;
                let listed = programs.iter().flat_map(|program| &program.sources);
                let listed = listed.map(|source| source.path.clone()).collect();
                if let Some(sources) = choose(programs, main, name)? {
                    let (root, file) = (root.to_owned(), Some(file));
                    let mut build = Self {
                        root,
                        file,
                        sources,
                        listed,
                    };
                    build.adjust(main, selection)?;
                    return Ok(Some(build));
                }
            }
            if root.join(".git").exists() {
                break;
            }
        }
        Ok(None)
    }

    /// Applies the command line, and makes the paths relative.
    fn adjust(&mut self, main: &Path, selection: &Selection) -> Result<()> {
        let own = self.sources.iter().find(|source| source.path == main);
        let own = own.cloned().context("the build has no main file")?;
        for path in selection.also.iter().map(|path| absolute(path)) {
            self.sources.retain(|source| source.path != path);
            self.sources.push(Source {
                language: Language::of(&path).unwrap_or(own.language),
                path,
                ..own.clone()
            });
        }
        // A pattern such as `*.cpp` also takes in an earlier bundle.
        let is_other_program = |path: &Path| {
            path != main && File::read(main, path, &Inputs::default()).is_ok_and(|f| f.has_main())
        };
        let left_out = Vec::from_iter(selection.without.iter().map(|path| absolute(path)));
        (self.sources).retain(|s| !left_out.contains(&s.path) && !is_other_program(&s.path));
        for Source { path, flags, .. } in &mut self.sources {
            selection.add_to(flags);
            for path in (flags.folders.iter_mut().chain(&mut flags.forced)).chain([path]) {
                *path = relative(path, &self.root);
            }
        }
        Ok(())
    }
}

/// The sources of the program that has the main file.
fn choose(
    mut programs: Vec<Program>,
    main: &Path,
    name: Option<&str>,
) -> Result<Option<Vec<Source>>> {
    programs.retain(|program| program.sources.iter().any(|source| source.path == main));
    let names = Vec::from_iter(programs.iter().map(|program| &*program.name)).join(", ");
    programs.retain(|program| name.is_none_or(|name| name == program.name));
    programs.dedup_by(|one, other| one.sources == other.sources);
    match programs.len() {
        0 if !names.is_empty() => bail!("no program has that name; the programs are: {names}"),
        0 | 1 => Ok(programs.pop().map(|program| program.sources)),
        _ => bail!("several programs have this main file; choose one with --bin: {names}"),
    }
}

/// The one path of a file, however it was reached.
pub fn absolute(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// An absolute path as seen from a folder, where the two have a common start.
pub fn relative(path: &Path, root: &Path) -> PathBuf {
    let mut above = root.ancestors().enumerate();
    let Some((steps, below)) = above.find_map(|(n, top)| Some((n, path.strip_prefix(top).ok()?)))
    else {
        return path.to_owned();
    };
    let up = std::iter::repeat_n(Component::ParentDir, steps);
    let path = PathBuf::from_iter(up.chain(below.components()));
    match path.as_os_str().is_empty() {
        true => ".".into(),
        false => path,
    }
}

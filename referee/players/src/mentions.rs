//! The files that a bot's file imports, starts or opens, as far as its text tells.

use std::path::{Path, PathBuf};

use super::build::is_compiled_source;
use super::paths::{extension, folder_of, is_program};
use super::scripts::PLAIN_SCRIPTS;

const LONGEST_NAME: usize = 255;
/// What Node tries after the name of a module.
const NODE_ENDINGS: [&str; 4] = ["", ".js", ".json", "/index.js"];
/// What a program's debug information names, and what is built beside it.
const BUILD_FILES: [&str; 7] = ["h", "hpp", "o", "d", "rlib", "pdb", "exe"];
/// Words in the name of a file that a bot writes.
const OUTPUT_WORDS: [&str; 6] = ["log", "logs", "out", "output", "debug", "trace"];

pub(super) fn is_script(path: &Path) -> bool {
    let extension = extension(path);
    ["py", "js", "mjs", "cjs"].contains(&extension.as_str())
        || PLAIN_SCRIPTS.iter().any(|(known, _)| *known == extension)
}

/// Whether a file that a bot names could be something that it reads.
pub(super) fn is_data(path: &Path) -> bool {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let is_output = name
        .split(|c: char| !c.is_alphabetic())
        .any(|word| OUTPUT_WORDS.contains(&word));
    let is_built = match extension(path).as_str() {
        "" => is_program(path),
        extension => BUILD_FILES.contains(&extension),
    };
    path.is_file() && !(is_output || is_built || is_script(path) || is_compiled_source(path))
}

/// A file of a bot, read as text.
pub(super) struct Text<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

impl Text<'_> {
    fn is_in(&self, extensions: &[&str], interpreters: &[&str]) -> bool {
        let first_line = self
            .text
            .lines()
            .next()
            .filter(|line| line.starts_with("#!"));
        let names = |name: &&str| first_line.is_some_and(|line| line.contains(name));
        extensions.contains(&extension(self.path).as_str()) || interpreters.iter().any(names)
    }

    fn is_shell(&self) -> bool {
        self.is_in(&["sh"], &["/sh", " sh", "bash", "dash", "zsh"])
    }

    /// What stands between quotes of any kind, and more that does no harm.
    fn literals(&self) -> impl Iterator<Item = &str> + Clone {
        let pieces = self.text.split(['"', '\'', '`']);
        pieces.filter(|piece| piece.len() <= LONGEST_NAME && !piece.contains('\n'))
    }

    /// The local modules that it imports. The bot's main file is in `home`.
    pub fn modules(&self, home: &Path) -> Vec<PathBuf> {
        let mut found = Vec::new();
        if self.is_in(&["py"], &["python", "pypy"]) {
            for root in self.python_roots(home) {
                let modules = python_imports(self.text).into_iter();
                found.extend(modules.flat_map(|module| python_files(&root, &module)));
            }
        } else if self.is_in(&["js", "mjs", "cjs"], &["node"]) {
            let is_local = |name: &&str| name.starts_with("./") || name.starts_with("../");
            for name in self.literals().filter(is_local) {
                let module = |ending| folder_of(self.path).join(format!("{name}{ending}"));
                found.extend(NODE_ENDINGS.map(module));
            }
            found.retain(|file| is_script(file) || extension(file) == "json");
        }
        found.retain(|file| file.is_file());
        found
    }

    fn python_roots(&self, home: &Path) -> Vec<PathBuf> {
        let own = folder_of(self.path);
        let mut roots = vec![home.into(), own.into()];
        if self.text.contains("sys.path") {
            roots.push(folder_of(own).into());
            let named = self.literals().filter(|name| Path::new(name).is_relative());
            roots.extend(
                named
                    .map(|name| own.join(name))
                    .filter(|root| root.is_dir()),
            );
        }
        roots
    }

    /// The words of a shell script. `$DIR/bot` and `$(dirname $0)/bot` are taken for `bot`.
    fn shell_words(&self) -> impl Iterator<Item = PathBuf> + '_ {
        let text = if self.is_shell() { self.text } else { "" };
        let words = text.split(|c: char| c.is_whitespace() || "\"'`;()}=".contains(c));
        words.filter_map(|word| match word.split_once('/') {
            Some((start, rest)) if start.is_empty() || start.starts_with('$') => Some(rest.into()),
            _ => word.contains(['.', '/']).then(|| word.into()),
        })
    }

    /// The code that a shell script starts or builds, by paths from one of `folders`.
    pub fn started(&self, folders: &[&Path]) -> Vec<PathBuf> {
        let mut files = existing(self.shell_words(), folders);
        files.retain(|file| {
            is_script(file)
                || is_compiled_source(file)
                || extension(file) == "jar"
                || is_program(file)
        });
        files
    }

    /// The data files that it names, in one of `folders`.
    pub fn data(&self, folders: &[&Path]) -> Vec<PathBuf> {
        // As in `__dirname + "/weights.txt"`.
        let whole = self
            .literals()
            .map(|name| name.trim_start_matches('/').into());
        // As in `join("data", "weights.txt")`.
        let parts = self.literals().zip(self.literals().skip(2));
        let parts = parts.filter(|(_, name)| name.contains('.'));
        let joined = parts.map(|(folder, name)| Path::new(folder).join(name));
        let mut files = existing(whole.chain(joined).chain(self.shell_words()), folders);
        files.retain(|file| is_data(file));
        files
    }
}

/// Each of the relative `names` in the first of `folders` that has it.
fn existing(names: impl Iterator<Item = PathBuf>, folders: &[&Path]) -> Vec<PathBuf> {
    let find = |name: PathBuf| {
        let mut places = folders.iter().map(|folder| folder.join(&name));
        places.find(|file| file.is_file())
    };
    names
        .filter(|name| name.is_relative())
        .filter_map(find)
        .collect()
}

/// The data files beside a compiled program whose names are in it. Its strings may run together.
pub(super) fn data_of_program(path: &Path, content: &[u8]) -> Vec<PathBuf> {
    let beside = std::fs::read_dir(folder_of(path))
        .into_iter()
        .flatten()
        .flatten();
    let is_named = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().as_encoded_bytes();
        memchr::memmem::find(content, name).is_some()
    };
    let files = beside.map(|entry| entry.path());
    let files =
        files.filter(|file| !["", "toml"].contains(&extension(file).as_str()) && is_data(file));
    files.filter(is_named).collect()
}

/// The dotted names that `import` statements could load.
fn python_imports(text: &str) -> Vec<String> {
    let names = |list: &str| -> Vec<String> {
        let items = list.split([',', '(', ')']);
        items
            .filter_map(|item| item.split_whitespace().next().map(String::from))
            .collect()
    };
    let mut modules = Vec::new();
    for (at, keyword) in text.match_indices("import ") {
        let line_start = text[..at].rfind(['\n', ';', ':']).map_or(0, |end| end + 1);
        let rest = &text[at + keyword.len()..];
        let ends: &[char] = if rest.starts_with('(') {
            &[')']
        } else {
            &['\n', ';', '#']
        };
        let imported = names(rest.split(ends).next().unwrap_or_default());
        match text[line_start..at].split_whitespace().collect::<Vec<_>>()[..] {
            [] => modules.extend(imported),
            ["from", package] => {
                let dot = if package.ends_with('.') { "" } else { "." };
                modules.extend(imported.iter().map(|name| format!("{package}{dot}{name}")));
            }
            _ => {}
        }
    }
    modules
}

/// The files that loading a dotted name from `root` would run, whether they exist or not.
fn python_files(root: &Path, module: &str) -> Vec<PathBuf> {
    let name = module.trim_start_matches('.');
    let levels_up = (module.len() - name.len()).saturating_sub(1);
    let mut place = root
        .ancestors()
        .nth(levels_up)
        .unwrap_or(root)
        .to_path_buf();
    let mut files = Vec::new();
    for part in name.split('.') {
        place.push(part);
        files.extend([place.with_extension("py"), place.join("__init__.py")]);
    }
    files
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_python_import_is_read() {
        let text = "import a, b.c as d  # e\r\nfrom f import (\n g,\n h as i)\n\
                    try: from .. import j\nimport k; from .l import *\n# we import m\n";
        assert_eq!(
            python_imports(text),
            ["a", "b.c", "f.g", "f.h", "..j", "k", ".l.*"]
        );
    }
}

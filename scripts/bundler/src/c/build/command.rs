//! Reads the arguments of a compiler's command.

use crate::c::build::{absolute, Flags, Source};
use crate::c::text::lines::is_among;
use crate::c::Language;
use std::path::{Path, PathBuf};

/// The flags that the site lacks and that change a program. The check reports their effect.
const DIALECT_FLAGS: &str = "-funsigned-char -fsigned-char -fshort-enums -fshort-wchar \
    -fpack-struct -fsingle-precision-constant -funsigned-bitfields -fcommon";
/// The flags whose value may be the next argument.
const VALUED_FLAGS: &str = "-I -isystem -iquote -idirafter -include -D -U -o -x -MF -MT -MQ \
    -L -l -Xlinker -Xclang -arch -isysroot -target";
/// Folders that the site has too.
const SYSTEM_FOLDERS: [&str; 2] = ["/usr/include", "/usr/local/include"];

#[derive(Default)]
pub struct CompilerCommand {
    pub flags: Flags,
    /// Sources, objects and archives, in their order. `-lNAME` stands as `libNAME.a`.
    pub inputs: Vec<PathBuf>,
    pub output: Option<PathBuf>,
    pub is_linking: bool,
    /// Whether it takes a `.c` file for C++, as `g++` does.
    is_cpp: bool,
}

/// Whether a word names a C or C++ compiler, as `/usr/bin/g++-12` does.
pub fn is_compiler(word: &str) -> bool {
    let name = Path::new(word).file_name().unwrap_or_default();
    let name = name.to_string_lossy();
    let mut parts = name.trim_end_matches(".exe").split('-');
    let is_chosen = ["CC", "CXX"]
        .map(std::env::var)
        .contains(&Ok(word.to_owned()));
    is_chosen || parts.any(|part| is_among(part, "cc c++ gcc g++ clang clang++"))
}

impl CompilerCommand {
    /// `words` start with the compiler, and it runs in `folder`.
    pub fn read(words: &[String], folder: &Path) -> Self {
        let mut command = Self {
            is_linking: true,
            is_cpp: words.first().is_some_and(|name| name.contains("++")),
            ..Self::default()
        };
        let mut rest = words.iter().skip(1).map(String::as_str);
        while let Some(word) = rest.next() {
            match VALUED_FLAGS.split(' ').find(|flag| word.starts_with(flag)) {
                Some(flag) if flag == word => command.set(flag, rest.next().unwrap_or(""), folder),
                Some(flag) => command.set(flag, &word[flag.len()..], folder),
                None if is_among(word, "-c -S -E -M -MM") => command.is_linking = false,
                None if is_among(word, DIALECT_FLAGS) => command.flags.dialect.push(word.into()),
                None if word.starts_with('-') => {}
                None => command.inputs.extend(matches(word, folder)),
            }
        }
        command
    }

    fn set(&mut self, flag: &str, value: &str, folder: &Path) {
        let path = absolute(&folder.join(value));
        match flag {
            "-I" | "-isystem" | "-iquote" | "-idirafter" if !SYSTEM_FOLDERS.contains(&value) => {
                self.flags.folders.push(path);
            }
            "-include" if path.is_file() => self.flags.forced.push(path),
            "-include" => self.flags.forced.push(value.into()),
            "-D" | "-U" => self.flags.definitions.push(format!("{flag}{value}")),
            "-o" => self.output = Some(path),
            "-l" => self.inputs.push(format!("lib{value}.a").into()),
            "-x" => self.is_cpp = value == "c++",
            _ => {}
        }
    }

    /// One of its inputs as a source, if it is one.
    pub fn source(&self, path: &Path) -> Option<Source> {
        let by_name = Language::of(path)?;
        Some(Source {
            path: path.to_owned(),
            language: if self.is_cpp { Language::Cpp } else { by_name },
            flags: self.flags.clone(),
            is_optional: false,
        })
    }
}

/// The files that the shell makes of a word.
fn matches(word: &str, folder: &Path) -> Vec<PathBuf> {
    let start = glob::Pattern::escape(&folder.to_string_lossy());
    match glob::glob(&Path::new(&start).join(word).to_string_lossy()) {
        Ok(paths) if word.contains(['*', '?']) => paths.flatten().map(|p| absolute(&p)).collect(),
        _ => vec![absolute(&folder.join(word))],
    }
}

//! Paths as players' commands hold them.

use std::path::{Component, Path, PathBuf};

use anyhow::Context;

use plyground_text::bad_input;

/// The whole path, without `..`, so that one file has one name. Links are not followed.
pub(super) fn absolute(path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    let mut whole = PathBuf::new();
    for part in std::path::absolute(path)
        .unwrap_or(path.into())
        .components()
    {
        match part {
            Component::ParentDir => drop(whole.pop()),
            _ => whole.push(part),
        }
    }
    whole
}

/// The whole path of the file that a link stands for, beside which an interpreter looks for more.
pub(super) fn real(path: &Path) -> PathBuf {
    let target = path.is_symlink().then(|| path.canonicalize().ok());
    target.flatten().unwrap_or_else(|| absolute(path))
}

/// The whole path, as a word of a command.
pub(super) fn as_word(path: &Path) -> anyhow::Result<String> {
    let path = absolute(path);
    let word = path.to_str().map(String::from);
    word.with_context(|| format!("{} is not UTF-8", path.display()))
}

/// The folder that holds the file at this whole path.
pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// In lower case, and empty if there is none.
pub(super) fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

/// Whether a word names a file by its place, and not a program on the PATH.
pub(super) fn is_path(word: &str) -> bool {
    word.contains(std::path::is_separator)
}

pub(super) fn is_program(path: &Path) -> bool {
    which::which(absolute(path)).is_ok()
}

pub(super) fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    std::fs::read(path).map_err(|error| bad_input!("cannot read {}: {error}", path.display()))
}

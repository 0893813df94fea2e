//! What a build or a trial game depended on, so that it is repeated exactly when that has changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use plyground_text::digest;
use serde::{Deserialize, Serialize};

use crate::digests::Digests;
use crate::folder::is_ours;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Inputs {
    paths: BTreeMap<PathBuf, Found>,
    variables: BTreeMap<String, Option<String>>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Found {
    /// Its absence counts: a new header may hide an old one.
    Nothing,
    File(String),
    Folder,
    /// A folder that was listed, by a digest of its names.
    Names(String),
}

impl Inputs {
    /// Notes what is at `path` now. With `is_read`, a folder's names count too.
    pub fn add(&mut self, path: &Path, is_read: bool, digests: &mut Digests) {
        let is_news = |known: &Found| is_read && *known == Found::Folder;
        if path.to_str().is_some() && self.paths.get(path).is_none_or(is_news) {
            self.paths.insert(path.into(), find(path, is_read, digests));
        }
    }

    pub fn absorb(&mut self, mut other: Inputs) {
        other.paths.append(&mut self.paths);
        self.paths = other.paths;
    }

    pub fn remove(&mut self, path: &Path) {
        self.paths.remove(path);
    }

    pub fn add_variable(&mut self, name: &str) {
        self.variables.insert(name.into(), std::env::var(name).ok());
    }

    /// The paths at which something else is found now.
    pub fn changed<'a>(&'a self, digests: &'a mut Digests) -> impl Iterator<Item = &'a Path> {
        let has_changed = |(path, then): &(&PathBuf, &Found)| {
            find(path, matches!(then, Found::Names(_)), digests) != **then
        };
        self.paths
            .iter()
            .filter(has_changed)
            .map(|(path, _)| path.as_path())
    }

    pub fn are_unchanged(&self, digests: &mut Digests) -> bool {
        let is_same = |(name, then): (&String, &Option<String>)| std::env::var(name).ok() == *then;
        self.variables.iter().all(is_same) && self.changed(digests).next().is_none()
    }
}

fn find(path: &Path, is_listed: bool, digests: &mut Digests) -> Found {
    match path.metadata() {
        Ok(found) if found.is_file() => digests.get(path).map_or(Found::Nothing, Found::File),
        Ok(found) if found.is_dir() && is_listed => {
            let entries = path.read_dir().into_iter().flatten().flatten();
            let entries = entries.filter(|it| !is_ours(&it.path()));
            let mut names = Vec::from_iter(entries.map(|it| it.file_name()));
            names.sort();
            Found::Names(digest(format!("{names:?}").as_bytes()))
        }
        Ok(found) if found.is_dir() => Found::Folder,
        _ => Found::Nothing,
    }
}

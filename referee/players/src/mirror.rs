//! A copy of a bot's files that plays as the originals do.

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::Context;

use super::files::{mended, Files};
use super::paths::{absolute, as_word, extension, folder_of, is_path};
use super::start::Start;

/// Copies a file into a folder that may not exist yet.
pub(super) fn copy_file(file: &Path, copy: &Path) -> anyhow::Result<()> {
    let copied = fs::create_dir_all(folder_of(copy)).and_then(|()| fs::copy(file, copy));
    let context = || format!("cannot copy {} to {}", file.display(), copy.display());
    copied.map(drop).with_context(context)
}

/// Each file stands where it was in relation to the others.
pub(super) struct Mirror<'a> {
    files: &'a Files,
    start: &'a Start,
    /// The folder that has all the originals.
    root: PathBuf,
    destination: &'a Path,
    /// The bot's working folder, if it finds files from there.
    folder: Option<PathBuf>,
}

impl<'a> Mirror<'a> {
    /// Plans a copy in `destination` of the bot that `start` starts.
    pub fn new(files: &'a Files, start: &'a Start, destination: &'a Path) -> Mirror<'a> {
        let uses_folder = files.has_wrapper || !files.data.is_empty();
        let folder = uses_folder.then(|| start.folder.clone().unwrap_or_else(|| absolute(".")));
        let places = files
            .code
            .iter()
            .chain(&files.data)
            .map(|file| folder_of(file));
        let places: Vec<_> = places.chain(folder.as_deref()).collect();
        let mut above = places
            .first()
            .into_iter()
            .flat_map(|first| first.ancestors());
        let root = above.find(|root| places.iter().all(|place| place.starts_with(root)));
        Mirror {
            root: root.map(PathBuf::from).unwrap_or_default(),
            files,
            start,
            destination,
            folder,
        }
    }

    fn place(&self, original: &Path) -> PathBuf {
        // Files on two drives have no folder in common.
        let parts = original
            .strip_prefix(&self.root)
            .unwrap_or(original)
            .components();
        let parts = parts.filter(|part| matches!(part, Component::Normal(_)));
        self.destination.join(parts.collect::<PathBuf>())
    }

    pub fn copy_code(&self) -> anyhow::Result<()> {
        for file in &self.files.code {
            let copy = self.place(file);
            match self
                .files
                .needs_mending
                .then(|| mended(file, &fs::read(file).ok()?))
            {
                Some(Some(text)) => {
                    fs::create_dir_all(folder_of(&copy))?;
                    fs::write(&copy, text)?;
                    fs::set_permissions(copy, fs::metadata(file)?.permissions())?;
                }
                _ => copy_file(file, &copy)?,
            }
        }
        Ok(())
    }

    /// Copies the data files that are still there, and gives the start of the copy.
    pub fn finish(&self) -> anyhow::Result<Start> {
        for file in self.files.data.iter().filter(|file| file.is_file()) {
            copy_file(file, &self.place(file))?;
        }
        let mut start = self.start.clone();
        if let Some(folder) = &self.folder {
            fs::create_dir_all(self.place(folder))?;
            start.folder = Some(self.place(folder));
        }
        for (place, word) in start.words.iter_mut().enumerate() {
            if place > 0 || is_path(word) {
                *word = self.moved(word)?;
            }
        }
        Ok(start)
    }

    /// A word that names copied files, or a class path of them, as the copy needs it.
    fn moved(&self, word: &str) -> anyhow::Result<String> {
        let from = self.start.folder.clone().unwrap_or_default();
        let parts: Vec<_> = std::env::split_paths(word)
            .map(|part| absolute(from.join(part)))
            .collect();
        let is_copied = |path: &PathBuf| {
            let mut all = self.files.code.iter().chain(&self.files.data);
            let holds = |file: &PathBuf| extension(file) == "class" && file.starts_with(path);
            all.any(|file| file == path || holds(file))
        };
        if word.is_empty() || !parts.iter().any(is_copied) {
            return Ok(word.into());
        }
        let moved = parts.iter().map(|part| match is_copied(part) {
            true => self.place(part),
            false => part.clone(),
        });
        match &moved.collect::<Vec<_>>()[..] {
            [only] => as_word(only),
            list => Ok(std::env::join_paths(list)?.to_string_lossy().into_owned()),
        }
    }
}

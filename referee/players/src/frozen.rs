//! A player frozen into a folder, which needs neither its original, a compiler nor the cache.

use std::fs;
use std::path::{Path, PathBuf, MAIN_SEPARATOR_STR};

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::files::files_under;
use super::kept::Kept;
use super::mirror::{copy_file, Mirror};
use super::paths::{absolute, as_word, is_path, read};
use super::start::Start;
use super::{cache, Player, Shared};
use plyground_text::bad_input;

const VERSION: u32 = 1;
const MANIFEST: &str = "player.json";
/// Stands for the folder in the manifest, so that the folder can be moved.
const HERE: &str = "{frozen}";

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u32,
    /// As typed.
    spec: String,
    source: Option<String>,
    start: Start,
}

/// Where a frozen player's own files are. A player that has none has no such folder.
pub fn frozen_source(folder: &Path) -> PathBuf {
    folder.join("source")
}

impl Player {
    /// Copies the player's files and its build into `folder`.
    pub fn freeze(&self, folder: &Path) -> anyhow::Result<()> {
        let folder = absolute(folder);
        fs::create_dir_all(&folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let manifest = Manifest {
            version: VERSION,
            spec: self.spec.clone(),
            source: self.source.clone(),
            start: self.copy_into(&folder)?,
        };
        let path = folder.join(MANIFEST);
        fs::write(&path, serde_json::to_string_pretty(&manifest)? + "\n")
            .with_context(|| format!("cannot write {}", path.display()))
    }

    fn copy_into(&self, folder: &Path) -> anyhow::Result<Start> {
        let (source, cache) = (frozen_source(folder), cache::location()?);
        let mirror = Mirror::new(&self.shared.files, self.shared.kept.original(), &source);
        mirror.copy_code()?;
        let mut start = mirror.finish()?;
        if self.is_built_in() {
            // A strategy is part of the referee, and would change with its next build.
            let referee = Path::new(&start.words[0]);
            let copy = folder
                .join("built")
                .join(referee.file_name().unwrap_or_default());
            copy_file(referee, &copy)?;
            start.words[0] = as_word(&copy)?;
        }
        for word in &mut start.words {
            if let Ok(cached) = Path::new(word).strip_prefix(&cache) {
                *word = as_word(&copy_build(&cache, cached, &folder.join("built"))?)?;
            } else if is_path(word) && Path::new(word).exists() {
                // It will be started from other folders.
                *word = as_word(word.as_ref())?;
            }
        }
        let here = as_word(folder)?;
        Ok(start.map(|text| match text.contains(&here) {
            true => text.replace(&here, HERE).replace(MAIN_SEPARATOR_STR, "/"),
            false => text.into(),
        }))
    }

    /// The player that `freeze` left in `folder`.
    pub fn thaw(folder: &Path, label: &str) -> anyhow::Result<Player> {
        let path = folder.join(MANIFEST);
        let damaged = |why: String| bad_input!("{}: {why}", path.display());
        let manifest: Manifest =
            serde_json::from_slice(&read(&path)?).map_err(|why| damaged(why.to_string()))?;
        if manifest.version > VERSION {
            let newer = manifest.version;
            return Err(damaged(format!(
                "it has version {newer}; this referee reads up to {VERSION}"
            )));
        }
        let here = as_word(folder)?;
        let start = manifest.start.map(|text| text.replace(HERE, &here));
        let checked = match start.words.is_empty() {
            true => Err("a command is empty".into()),
            false => super::check_command(&start.words),
        };
        checked.map_err(damaged)?;
        let shared = Shared::new(Kept::unchanging(start));
        Ok(Player::new(label, &manifest.spec, manifest.source, shared))
    }
}

/// Copies the entry of the cache that holds `cached`, and gives the new place of that.
fn copy_build(cache: &Path, cached: &Path, built: &Path) -> anyhow::Result<PathBuf> {
    let entry = cache.join(cached.iter().next().unwrap_or_default());
    for file in files_under(&entry) {
        copy_file(&file, &built.join(file.strip_prefix(cache)?))?;
    }
    Ok(built.join(cached))
}

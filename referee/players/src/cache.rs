//! The folder where built bots are kept. Each entry is a folder that appears whole or not at all,
//! so that shards can share the cache.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::TempDir;

use plyground_text::digest;

/// Where the cache is, whether or not it exists yet.
pub(super) fn location() -> anyhow::Result<PathBuf> {
    // `dirs` reads this variable on Linux alone.
    let named = std::env::var_os("XDG_CACHE_HOME").filter(|folder| !folder.is_empty());
    let base = named.map(PathBuf::from).or_else(dirs::cache_dir);
    let base = base.context("no folder for compiled bots: set XDG_CACHE_HOME")?;
    Ok(std::path::absolute(base.join("plyground"))?)
}

/// The place of the entry called `name`.
pub(super) fn entry(name: &str) -> anyhow::Result<PathBuf> {
    Ok(location()?.join(name))
}

/// An empty folder, to be filled and then published.
pub(super) fn draft() -> anyhow::Result<TempDir> {
    let cache = location()?;
    let made = fs::create_dir_all(&cache).and_then(|()| tempfile::tempdir_in(&cache));
    made.with_context(|| format!("cannot write in {}; set XDG_CACHE_HOME", cache.display()))
}

/// Makes `draft` the `entry`, unless another referee was quicker.
pub(super) fn publish(draft: TempDir, entry: &Path) -> anyhow::Result<()> {
    match fs::rename(&draft, entry) {
        Err(_) if entry.is_dir() => Ok(()),
        renamed => renamed.with_context(|| format!("cannot create {}", entry.display())),
    }
}

/// A file called `name` that holds `content`, which `write` puts at the path that it is given.
fn store(
    name: &Path,
    content: &[u8],
    write: impl FnOnce(&Path) -> std::io::Result<()>,
) -> anyhow::Result<PathBuf> {
    let folder = entry(&digest(
        &[name.as_os_str().as_encoded_bytes(), content].concat(),
    ))?;
    if !folder.is_dir() {
        let draft = draft()?;
        write(&draft.path().join(name))?;
        publish(draft, &folder)?;
    }
    Ok(folder.join(name))
}

/// A file called `name` that holds `text`.
pub(super) fn store_text(name: &str, text: &str) -> anyhow::Result<PathBuf> {
    store(name.as_ref(), text.as_bytes(), |path| fs::write(path, text))
}

/// A copy of the open program `file`, under the name that it has at `path`.
pub(super) fn store_program(path: &Path, mut file: &fs::File) -> anyhow::Result<PathBuf> {
    let mut content = Vec::new();
    std::io::Read::read_to_end(&mut file, &mut content)?;
    let name = path.file_name().context("a program needs a name")?;
    store(name.as_ref(), &content, |copy| {
        fs::write(copy, &content)?;
        fs::set_permissions(copy, file.metadata()?.permissions())
    })
}

/// What `remember` was last given for `key`.
pub(super) fn recall(key: &str) -> Option<String> {
    fs::read_to_string(entry(key).ok()?).ok()
}

/// Keeps a short text for later runs.
pub(super) fn remember(key: &str, text: &str) -> anyhow::Result<()> {
    let draft = draft()?;
    let file = draft.path().join(key);
    fs::write(&file, text)?;
    Ok(fs::rename(file, entry(key)?)?)
}

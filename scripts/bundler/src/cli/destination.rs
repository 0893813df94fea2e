//! The file of `-o`: it may not be a source, and it is replaced whole or not at all.

use crate::inputs::Inputs;
use crate::project::Project;
use anyhow::{ensure, Context, Result};
use plyground_text::digest;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub fn refuse_source(path: &Path, project: &dyn Project, inputs: &Inputs) -> Result<()> {
    let Some(file) = dunce::canonicalize(path).ok().filter(|file| file.is_file()) else {
        return Ok(());
    };
    let shown = path.display();
    ensure!(!inputs.include(path), "{shown} is one of the sources");
    let is_earlier_bundle = || {
        let noted = fs::read_to_string(receipt(&file)).unwrap_or_default();
        fs::read(&file).is_ok_and(|content| content.is_empty() || digest(&content) == noted)
    };
    ensure!(
        !project.owns(&file) || is_earlier_bundle(),
        "{shown} is one of the sources of the project; if it is an old bundle, delete it first"
    );
    Ok(())
}

pub fn write(path: &Path, text: &str) -> Result<()> {
    let file = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let written = match fs::metadata(&file) {
        // A device such as /dev/stdout cannot be replaced.
        Ok(old) if !old.is_file() => fs::write(&file, text),
        old => replace(&file, text, old.ok()),
    };
    written.with_context(|| format!("cannot write {}", path.display()))?;
    // Without a receipt, a bundle among the sources is only refused the next time.
    if let Ok(file) = dunce::canonicalize(file) {
        let receipt = receipt(&file);
        let _ = fs::create_dir_all(receipt.with_file_name(""));
        let _ = fs::write(receipt, digest(text.as_bytes()));
    }
    Ok(())
}

fn replace(file: &Path, text: &str, old: Option<fs::Metadata>) -> io::Result<()> {
    let folder = std::path::absolute(file)?.with_file_name("");
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.persist(file).map(drop).map_err(|error| error.error)
}

/// Where the digest of the last bundle in a file is kept. In `src/bin`, nothing else tells a
/// bundle from a program.
fn receipt(file: &Path) -> PathBuf {
    let name = digest(file.as_os_str().as_encoded_bytes());
    crate::cache_folder().join("written").join(name)
}

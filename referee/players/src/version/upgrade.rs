//! Frozen players of version 1, whose files lie in their own folder under `source` and `built`.

use std::path::Path;

use plyground_text::bad_input;
use serde::Deserialize;

use super::snapshot::{HERE, MANIFEST};
use crate::paths::{as_word, read};
use crate::start::Start;

#[derive(Deserialize)]
pub(crate) struct FirstVersion {
    version: u32,
    pub spec: String,
    pub source: Option<String>,
    pub start: Start,
}

/// The player in `folder`, if it has version 1. It plays where it lies.
pub(crate) fn open_first_version(folder: &Path) -> anyhow::Result<Option<FirstVersion>> {
    let path = folder.join(MANIFEST);
    let player = serde_json::from_slice::<FirstVersion>(&read(&path)?).ok();
    let Some(mut player) = player.filter(|it| it.version == 1) else {
        return Ok(None);
    };
    let here = as_word(folder)?;
    player.start = player.start.map(|text| text.replace(HERE, &here));
    let checked = crate::programs::check_command(&player.start.words);
    checked.map_err(|why| bad_input!("{}: {why}", path.display()))?;
    Ok(Some(player))
}

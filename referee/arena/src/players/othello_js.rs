//! `othello-js:FILE`: an AI written for kana/othello-js, as a bot under Node.

use std::fs;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::build::{as_word, cache_folder, read_source, Built};
use crate::error::bad_input;
use crate::games::GameKind;
use crate::process::{run_to_end, Ending};
use crate::text::digest;

pub(super) const PREFIX: &str = "othello-js:";

const RUNNER: &str = concat!(
    include_str!("../../othello-js/adapter.js"),
    include_str!("../../othello-js/node.js"),
);
const LOAD_TIME: Duration = Duration::from_secs(60);

/// Checks that `file` registers an AI, and gives the command that plays with it.
pub(super) fn prepare(file: &str, game: Option<&GameKind>) -> anyhow::Result<Built> {
    if let Some(other) = game.filter(|kind| kind.name != "othello") {
        return Err(bad_input!(
            "{PREFIX}{file} plays othello, not {}",
            other.name
        ));
    }
    let path = Path::new(file);
    let source = digest(&read_source(path)?);
    let command = vec!["node".into(), install_runner()?, as_word(path)?];
    super::check_command(&command).map_err(|why| bad_input!("{file} needs Node.js: {why}"))?;
    // With no input, the runner only loads the file.
    let trial = run_to_end(&command, LOAD_TIME, &AtomicBool::new(false))?;
    match trial.ending {
        Ending::Exited(status) if status.success() => Ok(Built {
            command,
            digest: Some(source),
        }),
        Ending::Exited(_) => Err(bad_input!("{file} does not load:\n{}", trial.stderr.trim())),
        _ => Err(bad_input!("{file} does not finish loading")),
    }
}

fn install_runner() -> anyhow::Result<String> {
    let cache = cache_folder()?;
    let runner = cache.join(format!("othello-js-{}.cjs", digest(RUNNER.as_bytes())));
    if !runner.is_file() {
        // Renaming a finished file lets shards share a cache.
        let draft = tempfile::NamedTempFile::new_in(&cache)?;
        fs::write(&draft, RUNNER)?;
        draft.persist(&runner)?;
    }
    as_word(&runner)
}

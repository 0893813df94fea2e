//! `othello-js:FILE`: an AI written for kana/othello-js, as a bot under Node or on the page.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::paths::{absolute, as_word, read};
use super::{cache, toolchain, Prepared};
use plyground_games::GameKind;
use plyground_process::{run_to_end, Ending};
use plyground_text::bad_input;

pub(super) const PREFIX: &str = "othello-js:";

const RUNNER: &str = concat!(
    include_str!("../othello-js/adapter.js"),
    include_str!("../othello-js/node.js"),
);
/// On the page, the AI runs in this worker, which a page of the next kind starts.
pub const WORKER: &str = concat!(
    include_str!("../othello-js/adapter.js"),
    include_str!("../othello-js/worker.js"),
);
pub const SANDBOX: &str = concat!(
    "<!doctype html><title>Sandbox</title><script>",
    include_str!("../othello-js/frame.js"),
    "</script>",
);
const LOAD_TIME: Duration = Duration::from_secs(60);

/// Checks that `file` registers an AI, and gives the command that plays with it.
pub(super) fn prepare(file: &str, game: Option<&GameKind>) -> anyhow::Result<Prepared> {
    if let Some(other) = game.filter(|kind| kind.name != "othello") {
        return Err(bad_input!(
            "{PREFIX}{file} plays othello, not {}",
            other.name
        ));
    }
    let path = Path::new(file);
    read(path)?;
    let runner = cache::store_text("othello-js.cjs", RUNNER)?;
    let words = vec![
        toolchain::NODE.find(path)?.word(),
        as_word(&runner)?,
        as_word(path)?,
    ];
    // With no input, the runner only loads the file.
    let trial = run_to_end(&words, LOAD_TIME, &AtomicBool::new(false))?;
    match trial.ending {
        Ending::Exited(status) if status.success() => Ok(Prepared {
            words,
            code: vec![absolute(path)],
            ..Prepared::default()
        }),
        Ending::Exited(_) => Err(bad_input!("{file} does not load:\n{}", trial.stderr.trim())),
        _ => Err(bad_input!("{file} does not finish loading")),
    }
}

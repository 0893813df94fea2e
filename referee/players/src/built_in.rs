//! A strategy of the referee's own bots. The referee starts itself, so that nothing has to be built.

use std::sync::atomic::AtomicBool;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::Context;

use super::paths::as_word;
use super::SEED_PLACEHOLDER;
use plyground_games::GameKind;
use plyground_process::{run_to_end, Ending};
use plyground_text::digest;

/// The hidden command by which the referee becomes a built-in bot.
pub const BOT_COMMAND: &str = "bot";

pub(super) fn referee_program() -> anyhow::Result<String> {
    as_word(&std::env::current_exe().context("cannot find the referee's own program")?)
}

/// The command of a strategy, which is the first of `words`.
pub(super) fn command(kind: &GameKind, words: &[String]) -> anyhow::Result<Vec<String>> {
    let start = [&referee_program()?, BOT_COMMAND, kind.name, "--strategy"];
    let mut command = [&start.map(String::from), words].concat();
    let is_seed = |word: &String| word == "--seed" || word.starts_with("--seed=");
    if !words.iter().any(is_seed) {
        command.extend(["--seed".into(), SEED_PLACEHOLDER.into()]);
    }
    Ok(command)
}

/// What names the strategies' version on every system: the engine's text, weights included.
pub(super) fn version() -> String {
    static VERSION: LazyLock<String> = LazyLock::new(|| {
        let digests = plyground_engine::sources::files().map(|(_, text)| digest(text.as_bytes()));
        digest(String::from_iter(digests).as_bytes())
    });
    VERSION.clone()
}

/// The bot is the judge of its options: with good ones and no input it exits cleanly.
pub(super) fn check_options(command: &[String]) -> anyhow::Result<()> {
    const PATIENCE: Duration = Duration::from_secs(60);
    let run = run_to_end(command, PATIENCE, &AtomicBool::new(false))?;
    match run.ending {
        Ending::Exited(status) if status.success() && run.stdout.is_empty() => Ok(()),
        _ if run.stderr.is_empty() => anyhow::bail!("these are not options for playing"),
        _ => anyhow::bail!("{}", run.stderr.trim()),
    }
}

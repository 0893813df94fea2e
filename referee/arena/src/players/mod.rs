//! From a player as typed to a command that can be started.

mod build;
mod othello_js;

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::Context;

use crate::error::bad_input;
use crate::games::{GameKind, GAMES};
use crate::process::{run_to_end, Ending};
use crate::text::quoted;

/// The hidden command by which the referee becomes a built-in bot.
pub(crate) const BOT_COMMAND: &str = "bot";

/// In a command line, this stands for the player's seed.
const SEED_PLACEHOLDER: &str = "{seed}";

/// Programs whose first argument, unless it is an option, is a file to run.
const INTERPRETERS: [&str; 8] = [
    "python", "pypy", "node", "sh", "bash", "ruby", "perl", "lua",
];

/// A player that is ready to start.
#[derive(Clone, Debug)]
pub struct Player {
    /// Its name in reports: the label given, or else `spec`.
    pub label: String,
    /// As typed, without the label.
    pub spec: String,
    /// A digest of its source, if it was given as a source file.
    pub source: Option<String>,
    words: Vec<String>,
}

impl Player {
    /// Reads `[LABEL=]PLAYER`, compiles it if need be, and checks that it can start.
    /// Without a `game`, a strategy's name is left for an external referee to read.
    pub fn resolve(typed: &str, game: Option<&GameKind>) -> anyhow::Result<Player> {
        let (label, spec) = split_label(typed);
        if let Some(file) = spec.strip_prefix(othello_js::PREFIX) {
            let built = othello_js::prepare(file, game)?;
            return Ok(Player {
                label: label.unwrap_or(spec).into(),
                spec: spec.into(),
                source: built.digest,
                words: built.command,
            });
        }
        let words = split_command(spec)?;
        let (first, arguments) = (words[0].as_str(), &words[1..]);
        let is_strategy = |kind: &GameKind| kind.strategies.contains(&first);
        let (words, source) = match game {
            Some(kind) if is_strategy(kind) => (built_in(kind, first, arguments)?, None),
            None if GAMES.iter().any(|kind| is_strategy(kind)) => (words, None),
            _ => match build::from_source(Path::new(first))? {
                Some(built) => ([&built.command, arguments].concat(), built.digest),
                None => {
                    check_command(&words).map_err(|why| unknown_player(spec, &why, game))?;
                    (words, None)
                }
            },
        };
        Ok(Player {
            label: label.unwrap_or(spec).into(),
            spec: spec.into(),
            source,
            words,
        })
    }

    /// The program and its arguments, for a game in which the player has this seed.
    pub fn command(&self, seed: u32) -> Vec<String> {
        let seed = seed.to_string();
        self.words
            .iter()
            .map(|word| word.replace(SEED_PLACEHOLDER, &seed))
            .collect()
    }
}

fn split_label(typed: &str) -> (Option<&str>, &str) {
    let in_word = |c: char| c.is_alphanumeric() || "_-.+".contains(c);
    match typed.split_once('=') {
        Some((label, spec)) if !label.is_empty() && label.chars().all(in_word) => {
            (Some(label), spec)
        }
        _ => (None, typed),
    }
}

/// Splits a command into at least one word, as a shell would. A path with spaces may go unquoted.
pub(crate) fn split_command(line: &str) -> anyhow::Result<Vec<String>> {
    if Path::new(line).exists() {
        return Ok(vec![line.into()]);
    }
    match shlex::split(line) {
        Some(words) if !words.is_empty() => Ok(words),
        Some(_) => Err(bad_input!("a command is empty")),
        None => Err(bad_input!("{} has an unclosed quote", quoted(line))),
    }
}

/// The referee itself as the bot, so that nothing else has to be built.
fn built_in(kind: &GameKind, strategy: &str, options: &[String]) -> anyhow::Result<Vec<String>> {
    let referee = std::env::current_exe().context("cannot find the referee's own program")?;
    let referee = referee
        .to_str()
        .context("the referee's own path is not UTF-8")?;
    let words = [referee, BOT_COMMAND, kind.name, "--strategy", strategy].map(String::from);
    let mut words = [&words, options].concat();
    if !options.is_empty() {
        check_options(&words)
            .map_err(|why| bad_input!("{strategy} {}: {why}", options.join(" ")))?;
    }
    if !options
        .iter()
        .any(|option| option == "--seed" || option.starts_with("--seed="))
    {
        words.extend(["--seed".into(), SEED_PLACEHOLDER.into()]);
    }
    Ok(words)
}

/// The bot is the judge of its options: with good ones and no input it exits cleanly.
fn check_options(words: &[String]) -> anyhow::Result<()> {
    const PATIENCE: Duration = Duration::from_secs(60);
    let words: Vec<_> = words
        .iter()
        .map(|word| word.replace(SEED_PLACEHOLDER, "0"))
        .collect();
    let run = run_to_end(&words, PATIENCE, &AtomicBool::new(false))?;
    match run.ending {
        Ending::Exited(status) if status.success() && run.stdout.is_empty() => Ok(()),
        _ if run.stderr.is_empty() => anyhow::bail!("these are not options for playing"),
        _ => anyhow::bail!("{}", run.stderr.trim()),
    }
}

fn unknown_player(spec: &str, why: &str, game: Option<&GameKind>) -> anyhow::Error {
    let strategies = game.filter(|_| !spec.contains(['/', '.'])).map(|kind| {
        format!(
            ". The strategies of {} are {}",
            kind.name,
            kind.strategies.join(", ")
        )
    });
    bad_input!(
        "the player {}: {why}{}",
        quoted(spec),
        strategies.unwrap_or_default()
    )
}

fn is_executable(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

/// Says why a command cannot start, as far as can be told without starting it.
pub(crate) fn check_command(words: &[String]) -> Result<(), String> {
    let program = &words[0];
    let path = Path::new(program);
    if !program.contains('/') {
        let folders = std::env::var_os("PATH").unwrap_or_default();
        if !std::env::split_paths(&folders).any(|folder| is_executable(&folder.join(path))) {
            let hint = format!("; for the file here, write ./{program}");
            let hint = if path.is_file() { hint.as_str() } else { "" };
            return Err(format!("no program called {program} is on the PATH{hint}"));
        }
    } else if !path.exists() {
        return Err(format!("{program} does not exist"));
    } else if !is_executable(path) {
        return Err(format!(
            "{program} is not a program, a known kind of source or a Cargo folder"
        ));
    }
    let name = path
        .file_name()
        .and_then(|name| name.to_str())
        .unwrap_or_default();
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let script = match &words[1..] {
        [script, ..] if INTERPRETERS.contains(&name) && !script.starts_with('-') => script,
        [flag, jar, ..] if name == "java" && flag == "-jar" => jar,
        _ => return Ok(()),
    };
    // Node adds the extension itself.
    let exists = Path::new(script).exists() || Path::new(&format!("{script}.js")).exists();
    exists
        .then_some(())
        .ok_or_else(|| format!("{script} does not exist"))
}

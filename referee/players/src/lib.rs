//! From a player as typed to a frozen, built program that can be started.
//!
//! It may use `games`, `process` and `text`.

mod build;
mod built_in;
mod cache;
mod files;
mod frozen;
mod habits;
mod kept;
mod mentions;
mod mirror;
mod othello_js;
mod paths;
mod programs;
mod resolve;
mod scripts;
mod start;
mod toolchain;
mod typed;

use std::sync::Arc;

pub use build::BuildOptions;
pub use built_in::BOT_COMMAND;
pub use frozen::frozen_source;
pub use habits::site_build_note;
pub use programs::check_command;
pub use resolve::resolve_all;
pub use start::{run_start_command, START_COMMAND};
pub use typed::split_command;

use build::Recipe;
use files::Files;
use habits::Habits;
use kept::{Kept, Watch};
use plyground_games::GameKind;
use plyground_process::{BotProcess, Launch, CONTEST_MEMORY_MB};
use plyground_text::bad_input;
use start::Start;

/// In a command line, this stands for the player's seed.
const SEED_PLACEHOLDER: &str = "{seed}";

/// A player that is ready to start.
#[derive(Clone, Debug)]
pub struct Player {
    /// Its name in reports: the label given, or else `spec`.
    pub label: String,
    /// As typed, without the label.
    pub spec: String,
    /// A digest of its own files, if it has any.
    pub source: Option<String>,
    values: Vec<(String, String)>,
    shared: Arc<Shared>,
}

/// A player in one game.
#[derive(Clone)]
pub struct Seated {
    pub player: Player,
    /// Its limits and seed. The command is the player's to give.
    pub launch: Launch,
}

impl Seated {
    pub fn spawn(&self) -> anyhow::Result<BotProcess> {
        let Start { words, env, folder } = self.player.start(self.launch.seed)?;
        BotProcess::spawn(Launch {
            command: words,
            folder,
            env,
            ..self.launch.clone()
        })
    }

    /// The command for an external referee, which splits it at spaces.
    pub fn external_command(&self) -> anyhow::Result<String> {
        self.player.start(self.launch.seed)?.for_external_referee()
    }
}

/// What a player's clones have in common.
#[derive(Debug)]
struct Shared {
    kept: Kept,
    files: Files,
    data: Watch,
    habits: Habits,
    is_built_in: bool,
    outruns_site: bool,
    /// Of its source, if it was given as one file.
    site_length: usize,
}

/// What readying a player of any kind gives.
#[derive(Default)]
struct Prepared {
    words: Vec<String>,
    version: Option<String>,
    files: Files,
    /// The file that its user would paste into the site.
    submission: Option<Vec<u8>>,
    /// Whether it runs from the cache, and not in place.
    is_compiled: bool,
    /// Whether its build is faster than the site's.
    outruns_site: bool,
}

impl Shared {
    fn new(kept: Kept) -> Shared {
        Shared {
            kept,
            files: Files::default(),
            data: Watch::default(),
            habits: Habits::default(),
            is_built_in: false,
            outruns_site: false,
            site_length: 0,
        }
    }
}

impl Player {
    /// Reads `[LABEL=]PLAYER`, compiles it if need be, and checks that it can start.
    /// Without a `game`, a strategy's name is left for an external referee to read.
    pub fn resolve(typed: &str, game: Option<&GameKind>) -> anyhow::Result<Player> {
        let (label, spec) = typed::split_label(typed);
        let recipe = Recipe {
            memory_mb: CONTEST_MEMORY_MB,
            ..Recipe::default()
        };
        Player::from_spec(label, spec, game, &recipe)
    }

    fn new(label: &str, spec: &str, source: Option<String>, shared: Shared) -> Player {
        Player {
            label: label.into(),
            spec: spec.into(),
            source,
            values: Vec::new(),
            shared: Arc::new(shared),
        }
    }

    /// The same bot, with each value as `{name}` in its command line and as a variable.
    pub fn with_values(&self, values: &[(String, String)]) -> Player {
        Player {
            values: values.into(),
            ..self.clone()
        }
    }

    /// The program and its arguments, for a game in which the player has this seed.
    pub fn command(&self, seed: u32) -> Vec<String> {
        let start = self.start(seed);
        let start = start.unwrap_or_else(|_| self.filled(self.shared.kept.original(), seed));
        start.by_env()
    }

    /// Has a built-in strategy judge its options. Nothing can be told of other players'.
    pub fn check_options(&self) -> anyhow::Result<()> {
        if !self.is_built_in() {
            return Ok(());
        }
        let checked = built_in::check_options(&self.start(0)?.words);
        checked.map_err(|why| bad_input!("{}: {why}", self.spec))
    }

    /// Makes the check that `resolve` put off, for a player that will get no values.
    pub fn check_unfilled(&self) -> anyhow::Result<()> {
        match self.awaits_values() {
            true => self.check_options(),
            false => Ok(()),
        }
    }

    fn awaits_values(&self) -> bool {
        self.spec.replace(SEED_PLACEHOLDER, "").contains('{')
    }

    fn is_built_in(&self) -> bool {
        self.shared.is_built_in
    }

    fn start(&self, seed: u32) -> anyhow::Result<Start> {
        Ok(self.filled(self.shared.kept.start()?, seed))
    }

    fn filled(&self, start: &Start, seed: u32) -> Start {
        let seed = seed.to_string();
        let fill = |text: String, (name, value): &(String, String)| {
            text.replace(&format!("{{{name}}}"), value)
        };
        let mut start = start.map(|text| {
            self.values
                .iter()
                .fold(text.replace(SEED_PLACEHOLDER, &seed), fill)
        });
        start.env.extend_from_slice(&self.values);
        start
    }
}

/// Plays a game, and plays it again if one of its bots was rebuilt or edited meanwhile.
pub fn unblended<T>(players: &[&Player], mut play: impl FnMut() -> T) -> T {
    let changed = || {
        let changed = |player: &&&Player| player.shared.kept.changed_file().is_some();
        players.iter().filter(changed).count()
    };
    loop {
        let before = changed();
        let played = play();
        if changed() == before {
            return played;
        }
    }
}

//! The options of every command that plays many games: the game or its referee, the seed and the jobs.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::value_parser;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Game, GameOptions};
use plyground_arena::run::external::{ExternalReferee, LOG_PLACEHOLDER};
use plyground_arena::run::Arena;
use plyground_contest::{Referee, Source};
use plyground_games::seed::Seed;
use plyground_journal::{Contest, Mode, MOST_SEATS};
use plyground_players::Player;
use plyground_text::bad_input;
use plyground_text::counted;
use plyground_text::output::warn;

const MOST_JOBS: i64 = 1024;
const DEFAULT_EXTERNAL_MS: u32 = 120_000;

#[derive(clap::Args, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ContestOptions {
    /// Decides openings, deals and the players' seeds [default: 128 random bits]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    pub seed: Option<Seed>,

    /// A contest's league, from 1 [default: the highest, with the full rules]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub level: Option<u32>,

    #[command(flatten)]
    #[serde(rename = "outside")]
    pub external: ExternalOptions,

    #[command(flatten)]
    pub game: GameOptions,
}

#[derive(clap::Args, Clone, Default, Serialize, Deserialize)]
#[command(next_help_heading = "An external referee")]
#[serde(default)]
pub(crate) struct ExternalOptions {
    /// A referee made for cg-brutaltester, in place of GAME; {seed} and {log} in it are filled in
    #[arg(long, value_name = "CMD")]
    pub external: Option<String>,

    /// Its protocol: args, stdio (cg-brutaltester's -o) or stdio-seeded [default: args]
    #[arg(
        long,
        value_name = "MODE",
        requires = "external",
        hide_possible_values = true
    )]
    external_mode: Option<Mode>,

    /// How long it, or a contest's referee, may take over one game [default: 120000]
    #[arg(long, value_name = "MS")]
    external_ms: Option<u32>,

    /// The players in one game, 1 to 8 [default: 2, or a contest's fewest]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MOST_SEATS as i64))]
    pub seats: Option<u8>,

    /// Keeps a log of each game in this folder
    #[arg(long, value_name = "DIR", requires = "external")]
    pub logs: Option<PathBuf>,

    /// The lowest score wins; a negative one still loses
    #[arg(long, requires = "external")]
    lower_is_better: bool,

    /// With one seat, compares the scores by ratio too
    #[arg(long)]
    by_ratio: bool,
}

#[derive(clap::Args)]
pub(crate) struct Jobs {
    /// The games played at once [default: one less than the cores]
    #[arg(long, value_name = "J", value_parser = value_parser!(u32).range(1..=MOST_JOBS))]
    jobs: Option<u32>,
}

impl ContestOptions {
    /// The game, unless there is an external referee, and the words after it.
    pub fn split<'a>(&self, words: &'a [String]) -> anyhow::Result<(Game, &'a [String])> {
        if self.external.external.is_some() {
            return Ok((Game::External, words));
        }
        let no_game = || bad_input!("name a game, or give --external");
        let (name, rest) = words.split_first().ok_or_else(no_game)?;
        Ok((Game::named(name)?, rest))
    }

    /// Readies the referee and the `typed` players, of which there may be none yet.
    pub fn arena(&self, game: &Game, typed: &[String], seed: Seed) -> anyhow::Result<Arena> {
        self.arena_under(None, game, typed, seed)
    }

    /// The same, with any `frozen` copy of the external referee in place of its files.
    pub fn arena_under(
        &self,
        frozen: Option<Player>,
        game: &Game,
        typed: &[String],
        seed: Seed,
    ) -> anyhow::Result<Arena> {
        if let Game::Contest(source) = game {
            return self.contest_arena(source, typed, seed);
        }
        if self.level.is_some() {
            return Err(bad_input!("--level is for a CodinGame contest's folder"));
        }
        let contest = self.external.contest()?;
        let external = self.external.referee(frozen)?;
        let mut arena = self.game.arena(game.kind(), contest, typed, seed)?;
        arena.plan.external.clone_from(&self.external.external);
        arena.external = external;
        Ok(arena)
    }

    fn contest_arena(
        &self,
        source: &Source,
        typed: &[String],
        seed: Seed,
    ) -> anyhow::Result<Arena> {
        let seats = self.external.seats.map(usize::from);
        let mut referee = Referee::open(source.clone(), self.level, seats)?;
        referee.time_limit = self.external.time_limit();
        let contest = Contest {
            seats: referee.seats,
            mode: Mode::Sdk,
            lower_is_better: referee.lower_is_better(),
            by_ratio: self.external.by_ratio,
        };
        if contest.by_ratio && !contest.is_solo() {
            return Err(bad_input!("--by-ratio is for solo contests"));
        }
        let mut arena = self.game.arena(None, contest, typed, seed)?;
        let rules = referee.rules();
        arena.clocks.usual_ms = Some(rules.limits_ms);
        (arena.plan.rules, arena.contest) = (Some(rules), Some(referee.into()));
        Ok(arena.with_players(arena.players.clone()))
    }

    /// The value of `--openings`, if it names a file.
    pub fn openings_file(&self) -> Option<&str> {
        let choice = self.game.openings.as_deref();
        choice.filter(|choice| !["none", "varied"].contains(choice))
    }

    /// The words that give another command these options, but for the seed.
    pub fn as_words(&self) -> anyhow::Result<Vec<String>> {
        let unseeded = ContestOptions {
            seed: None,
            ..self.clone()
        };
        Ok(words_of("", &serde_json::to_value(unseeded)?))
    }
}

impl ExternalOptions {
    fn contest(&self) -> anyhow::Result<Contest> {
        let contest = Contest {
            seats: self.seats.map_or(2, usize::from),
            mode: self.external_mode.unwrap_or_default(),
            lower_is_better: self.lower_is_better,
            by_ratio: self.by_ratio,
        };
        let needs_scores = contest.is_solo() || contest.lower_is_better;
        let problem = if self.external.is_none() && contest.seats != 2 {
            "the built-in games have two seats; --seats is for a contest or an --external referee"
        } else if self.external.is_none() && self.external_ms.is_some() {
            "--external-ms is for a contest or an --external referee"
        } else if contest.by_ratio && !contest.is_solo() {
            "--by-ratio is for solo contests: add --seats 1"
        } else if contest.mode != Mode::Args && needs_scores {
            "the stdio protocol gives places and no scores, which --seats 1 and \
             --lower-is-better need; use --external-mode args"
        } else {
            return Ok(contest);
        };
        Err(bad_input!("{problem}"))
    }

    fn time_limit(&self) -> Duration {
        Duration::from_millis(self.external_ms.unwrap_or(DEFAULT_EXTERNAL_MS).into())
    }

    fn referee(&self, frozen: Option<Player>) -> anyhow::Result<Option<ExternalReferee>> {
        let Some(line) = &self.external else {
            return Ok(None);
        };
        let referee = ExternalReferee {
            program: frozen.map_or_else(|| Player::external_referee(line), Ok)?,
            limit: self.time_limit(),
            logs: self.logs.as_deref().map(make_folder).transpose()?,
        };
        if referee.mentions(LOG_PLACEHOLDER) && referee.logs.is_none() {
            return Err(bad_input!(
                "{LOG_PLACEHOLDER} stands for a file in the folder of logs: add --logs DIR"
            ));
        }
        Ok(Some(referee))
    }
}

/// Each option is stored under its own name, in a tree of groups.
fn words_of(key: &str, value: &Value) -> Vec<String> {
    let flag = format!("--{}", key.replace('_', "-"));
    match value {
        Value::Null | Value::Bool(false) => Vec::new(),
        Value::Bool(true) => vec![flag],
        Value::Number(number) => vec![flag, number.to_string()],
        Value::String(text) => vec![flag, text.clone()],
        Value::Array(all) => all.iter().flat_map(|it| words_of(key, it)).collect(),
        Value::Object(all) => all.iter().flat_map(|it| words_of(it.0, it.1)).collect(),
    }
}

/// Gives the full path, so that a journal finds its logs from any folder.
pub fn make_folder(path: &Path) -> anyhow::Result<PathBuf> {
    let made = std::fs::create_dir_all(path).and_then(|()| std::path::absolute(path));
    made.map_err(|error| bad_input!("cannot keep logs in {}: {error}", path.display()))
}

impl Jobs {
    /// Warns of more jobs than cores.
    pub fn count(&self) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let jobs = self.jobs.map_or((cores - 1).max(1), |jobs| jobs as usize);
        if jobs > cores {
            let cores = counted(cores as u64, "core");
            warn(&format!("{jobs} jobs on {cores}: time losses are likely"));
        }
        jobs
    }
}

//! Telling which kind of player was typed, and readying it.

use std::path::Path;

use super::build::{BuildOptions, Recipe};
use super::habits::site_length;
use super::kept::{Kept, Watch};
use super::start::Start;
use super::typed::{split_command, split_label, split_prefix, Prefix};
use super::{build, built_in, othello_js, programs, scripts, Player, Prepared, Shared};
use plyground_games::{GameKind, GAMES};
use plyground_text::bad_input;
use plyground_text::quoted;

/// Reads each `[LABEL=]PLAYER` of a run whose bots have this memory limit.
pub fn resolve_all(
    typed: &[String],
    game: Option<&GameKind>,
    options: &BuildOptions,
    memory_mb: u32,
) -> anyhow::Result<Vec<Player>> {
    let split: Vec<_> = typed.iter().map(|typed| split_label(typed)).collect();
    let labels: Vec<_> = split
        .iter()
        .map(|(label, spec)| label.unwrap_or(spec))
        .collect();
    let resolve = |&(label, spec): &(Option<&str>, &str)| {
        let recipe = options.recipe(label.unwrap_or(spec), &labels, memory_mb)?;
        Player::from_spec(label, spec, game, &recipe)
    };
    split.iter().map(resolve).collect()
}

impl Player {
    pub(super) fn from_spec(
        label: Option<&str>,
        spec: &str,
        game: Option<&GameKind>,
        recipe: &Recipe,
    ) -> anyhow::Result<Player> {
        let name = label.unwrap_or(spec);
        let words = match spec.starts_with(othello_js::PREFIX) {
            true => vec![spec.into()],
            false => split_command(spec)?,
        };
        let (prefix, words) = split_prefix(&words);
        let words = &prefix.locate(words)?;
        let strategy_of = game.filter(|kind| kind.strategies.contains(&words[0].as_str()));
        let prepared = match strategy_of {
            Some(kind) => Prepared::plain(built_in::command(kind, words)?),
            None => prepare(words, game, recipe)?
                .map_err(|why| unknown_player(label, spec, &why, game))?,
        };
        if !prepared.is_compiled && !recipe.own_flags.is_empty() {
            return Err(bad_input!(
                "--build-flags: {} is not compiled",
                quoted(name)
            ));
        }
        let version = prepared.version.clone();
        let shared = prepared.into_shared(prefix, &words[1..], strategy_of.is_some())?;
        let player = Player::new(name, spec, version, shared);
        // Values that `tune` has yet to fill in cannot be judged.
        if words.len() > 1 && !player.awaits_values() {
            player.check_options()?;
        }
        Ok(player)
    }
}

/// Readies any player but a strategy of `game`. The inner error says why `words` are no command.
fn prepare(
    words: &[String],
    game: Option<&GameKind>,
    recipe: &Recipe,
) -> anyhow::Result<Result<Prepared, String>> {
    let (first, arguments) = (words[0].as_str(), &words[1..]);
    if game.is_none() && GAMES.iter().any(|kind| kind.strategies.contains(&first)) {
        return Ok(Ok(Prepared::plain(words.into())));
    }
    let from_source = match first.strip_prefix(othello_js::PREFIX) {
        Some(file) => Some(othello_js::prepare(file, game)?),
        None => match build::from_source(Path::new(first), recipe)? {
            None => scripts::from_source(Path::new(first))?,
            built => built,
        },
    };
    Ok(match from_source {
        Some(mut prepared) => {
            prepared.words.extend_from_slice(arguments);
            Ok(prepared)
        }
        None => match programs::check_command(words) {
            Ok(()) => Ok(programs::prepare(words.into())?),
            Err(why) => Err(why),
        },
    })
}

impl Prepared {
    fn plain(words: Vec<String>) -> Prepared {
        Prepared {
            words,
            ..Prepared::default()
        }
    }

    fn into_shared(
        mut self,
        prefix: Prefix,
        arguments: &[String],
        is_built_in: bool,
    ) -> anyhow::Result<Shared> {
        let mut start = Start {
            words: self.words,
            env: prefix.variables,
            folder: None,
        };
        let asked = prefix.folder.as_ref().map(Path::new);
        if let Some(folder) = asked.or(self.files.wanted_folder()) {
            start.move_to(folder)?;
        }
        self.files.add_arguments(arguments);
        let kept = match (is_built_in, self.is_compiled) {
            (true, _) => Kept::built_in(start),
            (_, true) => Kept::unchanging(start),
            _ => Kept::in_place(start, &self.files),
        };
        Ok(Shared {
            is_built_in,
            outruns_site: self.outruns_site,
            site_length: self.submission.map_or(0, |source| site_length(&source)),
            data: Watch::new(&self.files.data),
            files: self.files,
            ..Shared::new(kept)
        })
    }
}

fn unknown_player(
    label: Option<&str>,
    spec: &str,
    why: &str,
    game: Option<&GameKind>,
) -> anyhow::Error {
    let mut message = format!("the player {}: {why}", quoted(spec));
    if let Some(label) = label.filter(|_| is_value_then_player(spec, game)) {
        message = format!(
            "in {}, {label}= is read as a label. To set a variable, write {}",
            quoted(&format!("{label}={spec}")),
            quoted(&format!("env {label}={spec}"))
        );
    } else if let Some(kind) = game.filter(|_| !spec.contains(['/', '\\', '.'])) {
        let strategies = kind.strategies.join(", ");
        message += &format!(". The strategies of {} are {strategies}", kind.name);
    }
    bad_input!("{message}")
}

/// Whether what follows the first word could be a player.
fn is_value_then_player(spec: &str, game: Option<&GameKind>) -> bool {
    let words = split_command(spec).unwrap_or_default();
    let Some([first, ..]) = words.get(1..).map(|rest| split_prefix(rest).1) else {
        return false;
    };
    game.is_some_and(|kind| kind.strategies.contains(&first.as_str()))
        || Path::new(first).exists()
        || which::which(first).is_ok()
}

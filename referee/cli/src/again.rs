//! `referee replay --again`: a stored game, played once more by the very same versions.

use anyhow::{bail, Context};
use plyground_arena::league::League;
use plyground_arena::report::show_record;
use plyground_arena::run::Arena;
use plyground_journal::{Plan, Record};
use plyground_text::output::print;

/// `league` is the one that holds the game, if any.
pub(super) fn run(
    plan: &Plan,
    record: &Record,
    league: Option<&League>,
    as_json: bool,
) -> anyhow::Result<()> {
    // The first log stays as it is.
    let logs = record
        .log
        .as_ref()
        .map(|log| std::path::Path::new(log).with_file_name("again"));
    let logs = logs
        .as_deref()
        .map(super::options::make_folder)
        .transpose()?;
    let mut arena = match league {
        Some(league) => super::league::arena_of(league)?.with_versions(league, &record.players)?,
        None => Arena::of_journal(plan, &record.players)?,
    };
    arena
        .external
        .iter_mut()
        .for_each(|it| it.logs.clone_from(&logs));
    arena.cancel = super::cancel_on_signals()?;
    let again = arena.play_again(record)?.context("interrupted")?;
    print(&match as_json {
        true => serde_json::to_string(&again)? + "\n",
        false => show_record(plan, &again)?,
    })?;
    again
        .void
        .map_or(Ok(()), |_| bail!("no game could be scored"))
}

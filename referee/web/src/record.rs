//! A stored game, for the page: its line in a list, or the whole of it.

use serde::Serialize;
use serde_json::json;

use super::http::{json_response, Answer};
use super::solo::SoloGame;
use super::{stored_game, viewer};
use plyground_arena::report::external_json;
use plyground_journal::{Plan, Record};

#[derive(Serialize)]
pub(super) struct Entry {
    pub number: u64,
    players: Vec<usize>,
    winner: Option<usize>,
    pub draw: bool,
    /// Places in the list of players.
    pub losers: Vec<usize>,
    pub forfeit: bool,
    pub void: bool,
    turns: usize,
    /// With the opening's.
    moves: Option<usize>,
    verdict: String,
    /// The one that an external referee was given.
    seed: Option<u32>,
    /// In a solo contest: every player's game on that seed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub same_seed: Vec<SoloGame>,
}

impl Entry {
    pub fn of(plan: &Plan, record: &Record) -> Entry {
        let players = record.players.to_vec();
        let all_first = |ranks: Vec<usize>| ranks.len() > 1 && ranks.iter().all(|&it| it == 0);
        Entry {
            number: record.number,
            winner: record.winner,
            draw: record.ranks().is_some_and(all_first),
            losers: Vec::from_iter(players.iter().copied().filter(|&it| record.lost_by(it))),
            players,
            forfeit: !record.faults.is_empty(),
            void: record.void.is_some(),
            turns: record.turns.len(),
            moves: plan.is_built_in().then(|| record.moves().count()),
            verdict: record.verdict(plan),
            seed: record.referee_seed,
            same_seed: Vec::new(),
        }
    }
}

/// `name` says where the game is stored. Only a record that `is_local` may name a log to read,
/// or a contest to build.
pub(super) fn show(plan: &Plan, record: &Record, name: &str, is_local: bool) -> Answer {
    if plan.is_built_in() {
        return stored_game::show(plan, record, name);
    }
    let mut game = external_json(plan, record, is_local);
    (game["name"], game["game"]) = (name.into(), json!(null));
    if plan.rules.is_some() {
        game["viewer"] = viewer::viewing(plan, record, is_local);
    }
    Ok(json_response(&game))
}

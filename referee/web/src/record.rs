//! A stored game of either kind, for the page: its line in a list, or the whole of it.

use serde::Serialize;
use serde_json::json;

use super::http::{json_response, Answer};
use super::stored_game;
use plyground_arena::report::outside_json;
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
}

impl Entry {
    pub fn of(plan: &Plan, record: &Record) -> Entry {
        let players = record.players().to_vec();
        let all_first = |ranks: Vec<usize>| ranks.len() > 1 && ranks.iter().all(|&it| it == 0);
        Entry {
            number: record.number(),
            winner: record.winner(),
            draw: record.ranks().is_some_and(all_first),
            losers: Vec::from_iter(players.iter().copied().filter(|&it| record.lost_by(it))),
            players,
            forfeit: !record.faults().is_empty(),
            void: record.void().is_some(),
            turns: record.turns().len(),
            moves: match record {
                Record::BuiltIn(game) => Some(game.moves().count()),
                Record::Outside(_) => None,
            },
            verdict: record.verdict(plan),
        }
    }
}

/// `name` says where the game is stored. Only a record that `is_local` may name a log to read.
pub(super) fn tell(plan: &Plan, record: &Record, name: &str, is_local: bool) -> Answer {
    match record {
        Record::BuiltIn(game) => stored_game::tell(plan, game, name),
        Record::Outside(game) => {
            let mut story = outside_json(plan, game, is_local);
            (story["name"], story["game"]) = (name.into(), json!(null));
            Ok(json_response(&story))
        }
    }
}

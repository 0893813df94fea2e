//! A solo game has no opponent, so it is won, drawn or lost against the others on its seed.

use serde::Serialize;

use super::record::Entry;
use plyground_arena::results::round::head_to_head;
use plyground_arena::results::Leg;
use plyground_journal::schedule::Schedule;
use plyground_journal::Plan;

#[derive(Clone, Serialize)]
pub(super) struct SoloGame {
    number: u64,
    player: usize,
    /// As text, since JavaScript would round a large one.
    score: String,
}

/// Completes the `entries` of the scored games, `legs`. The entries are in the order of their numbers.
pub(super) fn compare_seeds(plan: &Plan, mut legs: Vec<Leg>, entries: &mut [Entry]) {
    let schedule = Schedule::new(plan);
    let round_of = |leg: &Leg| schedule.slot(leg.number).map(|it| (it.table, it.round));
    legs.sort_by_cached_key(|leg| (round_of(leg), leg.number));
    for round in legs.chunk_by(|one, other| round_of(one) == round_of(other)) {
        let games = Vec::from_iter(round.iter().map(|leg| SoloGame {
            number: leg.number,
            player: leg.players[0],
            score: leg.score.to_string(),
        }));
        for game in &games {
            let Ok(place) = entries.binary_search_by_key(&game.number, |it| it.number) else {
                continue;
            };
            let rivals = games.iter().filter(|it| it.player != game.player);
            let against =
                |it: &SoloGame| head_to_head(&plan.contest, round, [game.player, it.player]);
            let halves = Vec::from_iter(rivals.map(|it| against(it).halves));
            let entry = &mut entries[place];
            if halves.contains(&0) {
                entry.losers = vec![game.player];
            }
            // A drawn seed is listed once.
            let is_even = !halves.is_empty() && halves.iter().all(|&it| it == 1);
            entry.draw = is_even && game.number == games[0].number;
            entry.same_seed = games.clone();
        }
    }
}

//! Every player against every other, over all the tables of a run.

use std::collections::BTreeMap;

use plyground_stats::{Ladder, Ratings};

use super::round::{all_heads, encounters, Leg, Points};
use plyground_journal::Format;
use plyground_journal::{Contest, Plan};

pub struct Standings {
    contest: Contest,
    /// Each player's losses, draws and wins: of games, or in a solo contest of comparisons.
    pub games: Vec<[u64; 3]>,
    /// From the side of the lower place.
    heads: BTreeMap<[usize; 2], Points>,
    /// For a tournament whose games do not have two seats.
    ladder: Option<Ladder>,
}

impl Standings {
    pub(super) fn new(plan: &Plan) -> Standings {
        let contest = plan.contest;
        let is_mixed = plan.format != Format::Match && contest.seats != 2;
        Standings {
            contest,
            games: vec![[0; 3]; plan.players.len()],
            ladder: is_mixed.then(|| {
                Ladder::new(if contest.is_solo() {
                    plan.players.len()
                } else {
                    contest.seats
                })
            }),
            heads: BTreeMap::new(),
        }
    }

    pub(super) fn add_game(&mut self, leg: &Leg) {
        if self.contest.is_solo() {
            return;
        }
        for (seat, &player) in leg.players.iter().enumerate() {
            if !leg.players[..seat].contains(&player) {
                self.games[player][leg.result(player, |other| other != player)] += 1;
            }
        }
        for (pair, points) in all_heads(&self.contest, std::slice::from_ref(leg)) {
            *self.heads.entry(pair).or_default() += points;
        }
    }

    pub(super) fn add_round(&mut self, legs: &[Leg]) {
        if let Some(ladder) = &mut self.ladder {
            ladder.add(&encounters(&self.contest, legs), 1);
        }
        if !self.contest.is_solo() {
            return;
        }
        for ([a, b], points) in all_heads(&self.contest, legs) {
            self.games[a][points.halves as usize] += 1;
            self.games[b][points.reversed().halves as usize] += 1;
            *self.heads.entry([a, b]).or_default() += points;
        }
    }

    /// `None` with two seats, and until whole rounds connect all the players.
    pub(super) fn ratings(&self) -> Option<Ratings> {
        self.ladder.as_ref()?.ratings_of_all(self.games.len())
    }

    /// The points of `player` against one opponent.
    pub fn versus(&self, player: usize, opponent: usize) -> Points {
        let reversed = self.heads.get(&[opponent, player]).map(|it| it.reversed());
        let points = self.heads.get(&[player, opponent]).copied();
        points.or(reversed).unwrap_or_default()
    }

    /// The points of `player` against everyone.
    pub fn points(&self, player: usize) -> Points {
        (0..self.games.len())
            .map(|it| self.versus(player, it))
            .sum()
    }
}

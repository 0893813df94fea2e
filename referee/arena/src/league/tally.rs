//! The totals of a league's rounds.

use std::collections::BTreeMap;

use plyground_stats::{Ladder, Pairs};

use crate::results::round::encounters;
use crate::results::{Leg, Points};
use plyground_journal::Contest;

#[derive(Clone)]
pub(super) struct Tally {
    contest: Contest,
    pub ladder: Ladder,
    /// For every two versions that have met, the lower place first.
    heads: Pairs<Head>,
    /// The numbers of the games that each version lost.
    pub losses: BTreeMap<usize, Vec<u64>>,
}

/// One version's results against another.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Head {
    pub points: Points,
    /// The games, or solo seeds, in which it finished behind, level and ahead.
    pub results: [u64; 3],
}

impl Tally {
    pub fn new(contest: Contest) -> Tally {
        Tally {
            contest,
            ladder: Ladder::new(contest.seats),
            heads: Pairs::default(),
            losses: BTreeMap::new(),
        }
    }

    /// Takes the scored games of one round.
    pub fn add(&mut self, legs: &[Leg]) {
        let mut round = encounters(&self.contest, legs);
        round.retain(|encounter| encounter.games > 0);
        for encounter in &round {
            let ([a, b], halves) = (encounter.players, encounter.half_points);
            let head = self.heads.entry([a, b]);
            head.points += Points {
                halves,
                comparisons: encounter.games,
            };
            if self.contest.is_solo() {
                head.results[halves as usize] += 1;
            } else {
                let results = legs.iter().map(|leg| leg.result(a, |it| it == b));
                results.for_each(|result| head.results[result] += 1);
            }
        }
        self.ladder.add(&round, 1);
        legs.iter().for_each(|leg| self.note_losers(leg, legs));
    }

    /// The results of each of `count` versions against every rival that it has met.
    pub fn heads(&self, count: usize) -> Vec<Vec<(usize, Head)>> {
        let mut heads = vec![Vec::new(); count];
        for ([a, b], head) in self.heads.iter() {
            let (points, mut results) = (head.points.reversed(), head.results);
            results.reverse();
            heads[a].push((b, head));
            heads[b].push((a, Head { points, results }));
        }
        heads
    }

    /// A game is lost if a rival finished first, or did better alone on the same seed.
    fn note_losers(&mut self, leg: &Leg, round: &[Leg]) {
        let order = |leg: &Leg| self.contest.order(leg.score, leg.faulted);
        for (seat, &version) in leg.players.iter().enumerate() {
            let has_lost = match self.contest.is_solo() {
                true => leg.faulted || round.iter().any(|other| order(other) < order(leg)),
                false => leg.result(version, |it| it != version) == 0,
            };
            if has_lost && !leg.players[..seat].contains(&version) {
                self.losses.entry(version).or_default().push(leg.number);
            }
        }
    }
}

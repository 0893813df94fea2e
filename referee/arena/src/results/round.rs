//! The games of a round, reduced to results between two players.

use std::cmp::Ordering;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use plyground_stats::Encounter;

use plyground_games::{Chips, Seat};
use plyground_journal::{Contest, Plan, Record, Score};

/// Half points out of some comparisons, each of which is worth two.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Points {
    pub halves: u64,
    pub comparisons: u64,
}

impl Points {
    /// One comparison of two keys, of which the lesser wins.
    pub fn between<K: Ord>(own: K, other: K) -> Points {
        let halves = match own.cmp(&other) {
            Ordering::Less => 2,
            Ordering::Equal => 1,
            Ordering::Greater => 0,
        };
        Points {
            halves,
            comparisons: 1,
        }
    }

    /// From 0 to 1.
    pub fn share(self) -> Option<f64> {
        (self.comparisons > 0).then(|| self.halves as f64 / (2 * self.comparisons) as f64)
    }

    /// The same comparisons, from the other side.
    pub fn reversed(self) -> Points {
        Points {
            halves: 2 * self.comparisons - self.halves,
            ..self
        }
    }
}

impl std::ops::AddAssign for Points {
    fn add_assign(&mut self, more: Points) {
        self.halves += more.halves;
        self.comparisons += more.comparisons;
    }
}

impl std::iter::Sum for Points {
    fn sum<I: Iterator<Item = Points>>(all: I) -> Points {
        let mut total = Points::default();
        all.for_each(|points| total += points);
        total
    }
}

/// What the totals keep of a scored game until its round is whole.
#[derive(Clone, Debug)]
pub struct Leg {
    pub number: u64,
    pub players: Vec<usize>,
    pub ranks: Vec<usize>,
    pub chips: Option<Chips>,
    /// Equal for a repeated game. One of which nothing was seen has none.
    pub fingerprint: Option<u64>,
    /// Equal for games that looked the same to the bots, whatever an external referee then scored.
    /// A game with a fault has none.
    pub traffic: Option<u64>,
    /// Whether a bot forfeited on its first turn.
    pub walkover: bool,
    /// The first seat's, which is all that a solo game has.
    pub score: Score,
    pub faulted: bool,
    pub referee_seed: Option<u32>,
}

impl Leg {
    /// `None` for a void game.
    pub fn of(plan: &Plan, record: &Record) -> Option<Leg> {
        let turns_of = |seat| record.turns.iter().filter(|it| it.seat == seat).count();
        let traffic = record.traffic.map(|it| digest((it, &record.players)));
        Some(Leg {
            number: record.number,
            players: record.players.clone(),
            ranks: record.ranks()?,
            chips: record.chips,
            fingerprint: match plan.is_built_in() {
                true => Some(record.fingerprint()),
                false => traffic.map(|it| digest((it, &record.ranks, &record.score))),
            },
            traffic: traffic.filter(|_| record.faults.is_empty()),
            walkover: record.faults.iter().any(|it| turns_of(it.seat) == 1),
            score: record
                .score
                .as_ref()
                .map_or(Score::ZERO, |scores| scores[0]),
            faulted: !record.faults.is_empty(),
            referee_seed: record.referee_seed,
        })
    }

    pub fn seats_of(&self, player: usize) -> impl Iterator<Item = Seat> + '_ {
        (0..self.players.len()).filter(move |&seat| self.players[seat] == player)
    }

    /// The points of one seat against all those of `rival`.
    pub fn points(&self, seat: Seat, rival: usize) -> Points {
        let against = |other: Seat| Points::between(self.ranks[seat], self.ranks[other]);
        self.seats_of(rival).map(against).sum()
    }

    /// 0 if a rival's best seat beat that of `player`, 1 for a tie, and 2 for a win.
    pub fn result(&self, player: usize, is_rival: impl Fn(usize) -> bool) -> usize {
        let best = |counts: &dyn Fn(usize) -> bool| {
            let seats = self.players.iter().zip(&self.ranks);
            seats
                .filter(|(&it, _)| counts(it))
                .map(|(_, rank)| rank)
                .min()
        };
        Points::between(best(&|it| it == player), best(&is_rival)).halves as usize
    }
}

fn digest(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// The points of one player against another over some games of a round.
pub fn head_to_head(contest: &Contest, legs: &[Leg], [a, b]: [usize; 2]) -> Points {
    if contest.is_solo() {
        let order = |player| solo_leg(legs, player).map(|it| contest.order(it.score, it.faulted));
        let both = order(a).zip(order(b));
        return both.map_or_else(Points::default, |(a, b)| Points::between(a, b));
    }
    let in_game = |leg: &Leg| {
        leg.seats_of(a)
            .map(|seat| leg.points(seat, b))
            .sum::<Points>()
    };
    legs.iter().map(in_game).sum()
}

pub(super) fn solo_leg(legs: &[Leg], player: usize) -> Option<&Leg> {
    legs.iter().find(|leg| leg.players == [player])
}

/// The same for every two players in these games, the lower place first.
pub(super) fn all_heads(contest: &Contest, legs: &[Leg]) -> Vec<([usize; 2], Points)> {
    let mut players: Vec<usize> = legs.iter().flat_map(|leg| leg.players.clone()).collect();
    players.sort_unstable();
    players.dedup();
    let later = |i: usize| players[i + 1..].iter().map(move |&b| (i, b));
    let pairs = (0..players.len())
        .flat_map(later)
        .map(|(i, b)| [players[i], b]);
    pairs
        .map(|pair| (pair, head_to_head(contest, legs, pair)))
        .collect()
}

/// A whole round, in the form that ratings take.
pub fn encounters(contest: &Contest, legs: &[Leg]) -> Vec<Encounter> {
    let encounter = |(players, points): ([usize; 2], Points)| Encounter {
        players,
        games: points.comparisons,
        half_points: points.halves,
    };
    all_heads(contest, legs)
        .into_iter()
        .map(encounter)
        .collect()
}

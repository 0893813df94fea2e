//! Telling new games from repeats, in fixed memory.

use std::collections::HashSet;

/// 2 MB of fingerprints, of games and of rounds. Past some 100,000 distinct games
/// a repeat may be missed; a new game is never taken for a repeat.
const SLOTS: usize = 1 << 18;
const PROBES: usize = 64;
/// The share of repeats from which they are discounted.
const MANY_REPEATS: f64 = 0.1;
/// Among many repeats, fewer distinct rounds than this give no interval.
const FEWEST_DISTINCT: u64 = 30;

pub(crate) struct Repeats {
    /// 0 is an empty slot.
    fingerprints: Vec<u64>,
    /// Traffic that has ended in more than one way. Its referee decides by something that the
    /// bots do not see, such as its seed, so each such game is a sample of its own.
    undecisive: HashSet<u64>,
}

impl Repeats {
    pub fn new() -> Repeats {
        Repeats {
            fingerprints: vec![0; SLOTS],
            undecisive: HashSet::new(),
        }
    }

    /// Whether a game, with this fingerprint and this traffic, repeats no earlier one.
    pub fn is_new_game(&mut self, fingerprint: Option<u64>, traffic: Option<u64>) -> bool {
        let (is_new, has_new_traffic) = (self.is_new(fingerprint), self.is_new(traffic));
        if is_new && !has_new_traffic {
            self.undecisive.extend(traffic);
        }
        is_new || self.is_left_to_chance(traffic)
    }

    pub fn is_left_to_chance(&self, traffic: Option<u64>) -> bool {
        traffic.is_some_and(|it| self.undecisive.contains(&it))
    }

    /// Whether this is the first time for a fingerprint. What has none is always new.
    pub fn is_new(&mut self, fingerprint: Option<u64>) -> bool {
        let Some(fingerprint) = fingerprint.map(|it| it.max(1)) else {
            return true;
        };
        let home = fingerprint as usize % SLOTS;
        let mut slots = (home..home + PROBES).map(|slot| slot % SLOTS);
        let slot = slots.find(|&slot| [0, fingerprint].contains(&self.fingerprints[slot]));
        std::mem::replace(&mut self.fingerprints[slot.unwrap_or(home)], fingerprint) != fingerprint
    }
}

/// How many of some games or rounds repeat no other.
#[derive(Clone, Copy, Default)]
pub struct Variety {
    pub all: u64,
    pub distinct: u64,
}

impl Variety {
    pub fn repeats(self) -> u64 {
        self.all - self.distinct
    }

    pub fn is_poor(self) -> bool {
        self.repeats() as f64 > MANY_REPEATS * self.all as f64
    }

    /// What each counts for, so that together they are as sure as the distinct ones.
    pub fn weight(self) -> f64 {
        match self.is_poor() {
            true => self.distinct as f64 / self.all as f64,
            false => 1.0,
        }
    }

    pub fn allows_an_interval(self) -> bool {
        !self.is_poor() || self.distinct >= FEWEST_DISTINCT
    }
}

impl std::iter::Sum for Variety {
    fn sum<I: Iterator<Item = Variety>>(parts: I) -> Variety {
        parts.fold(Variety::default(), |sum, part| Variety {
            all: sum.all + part.all,
            distinct: sum.distinct + part.distinct,
        })
    }
}

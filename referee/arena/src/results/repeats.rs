//! Telling new games from repeats, in fixed memory.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::record::GameRecord;

/// 2 MB of fingerprints. Past some 150,000 distinct games a repeat may be
/// missed; a new game is never taken for a repeat.
const SLOTS: usize = 1 << 18;
const PROBES: usize = 64;

pub(super) struct Repeats {
    /// 0 is an empty slot.
    fingerprints: Vec<u64>,
}

impl Repeats {
    pub fn new() -> Repeats {
        Repeats {
            fingerprints: vec![0; SLOTS],
        }
    }

    /// Whether no earlier game had these players in these seats, these moves and these cards.
    pub fn is_new(&mut self, record: &GameRecord) -> bool {
        let mut hasher = DefaultHasher::new();
        (record.players, record.chips.map(|_| record.seed)).hash(&mut hasher);
        record.moves().for_each(|name| name.hash(&mut hasher));
        let fingerprint = hasher.finish().max(1);
        let home = fingerprint as usize % SLOTS;
        let mut slots = (home..home + PROBES).map(|slot| slot % SLOTS);
        let slot = slots.find(|&slot| [0, fingerprint].contains(&self.fingerprints[slot]));
        std::mem::replace(&mut self.fingerprints[slot.unwrap_or(home)], fingerprint) != fingerprint
    }
}

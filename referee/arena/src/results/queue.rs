//! An SPRT takes games in the order of the schedule, so that its decision does not
//! depend on which finished first.

use std::collections::BTreeMap;

use plyground_journal::Record;

/// The games of one table that wait for an earlier one.
#[derive(Default)]
pub(super) struct Queue {
    waiting: BTreeMap<u64, Record>,
    next_place: u64,
    taken: u64,
}

impl Queue {
    pub fn push(&mut self, place: u64, record: Record) {
        self.waiting.insert(place, record);
    }

    /// The next game. It passes over a gap only if more than `may_wait` games wait behind it.
    pub fn pop(&mut self, may_wait: usize) -> Option<Record> {
        let crowded = self.waiting.len() > may_wait;
        let first = self.waiting.first_entry()?;
        if *first.key() > self.next_place && !crowded {
            return None;
        }
        self.next_place = self.next_place.max(first.key() + 1);
        self.taken += 1;
        Some(first.remove())
    }

    /// The games that were passed over, and have not come since.
    pub fn gaps(&self) -> u64 {
        self.next_place - self.taken
    }
}

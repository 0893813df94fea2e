//! The hash table: bounds and best moves of positions that were searched before.

use super::board::Board;
use super::evaluation::INFINITY;
use crate::support::cpu::Cpu;
use crate::support::huge_pages::prefer_huge_pages;

/// Stands for no move.
pub const NO_SQUARE: u8 = 64;

/// What is known about one position.
#[derive(Clone, Copy)]
pub struct Entry {
    key: u64,
    pub lower: i16,
    pub upper: i16,
    /// How well the bounds were searched. A greater draft serves for any lesser one.
    pub draft: u8,
    pub best: u8,
    age: u8,
}

impl Entry {
    const UNKNOWN: Self = Self {
        key: 0,
        lower: -INFINITY as i16,
        upper: INFINITY as i16,
        draft: 0,
        best: NO_SQUARE,
        age: 0,
    };

    /// The bound that answers a search with this window and draft, if there is one.
    #[inline(always)]
    pub fn answer(&self, alpha: i32, beta: i32, draft: u8) -> Option<i32> {
        let (lower, upper) = (self.lower as i32, self.upper as i32);
        if self.draft < draft {
            None
        } else if lower >= beta {
            Some(lower)
        } else {
            (upper <= alpha).then_some(upper)
        }
    }
}

/// A search's result, in any unit of score.
pub struct Outcome {
    pub alpha: i32,
    pub beta: i32,
    pub score: i32,
    pub best: u8,
    pub draft: u8,
}

/// Two entries that share a cache line.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Bucket([Entry; 2]);

/// A table of a fixed size. Keys are full 64-bit hashes.
pub struct Table {
    buckets: Vec<Bucket>,
    age: u8,
}

/// Mixes both bitboards into 64 bits.
#[inline(always)]
pub fn key(board: Board) -> u64 {
    let fold = |bits: u64, odd: u64| {
        let product = bits as u128 * odd as u128;
        product as u64 ^ (product >> 64) as u64
    };
    let own = fold(board.own, 0x9e37_79b9_7f4a_7c15);
    fold(own ^ board.other, 0xd6e8_feb8_6659_fd93)
}

impl Table {
    /// A table of `2^bits` buckets of 32 bytes.
    pub fn new(bits: u32) -> Self {
        let mut buckets = Vec::with_capacity(1 << bits);
        prefer_huge_pages(&buckets);
        buckets.resize(1 << bits, Bucket([Entry::UNKNOWN; 2]));
        Self { buckets, age: 0 }
    }

    pub(super) fn bits(&self) -> u32 {
        self.buckets.len().ilog2()
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        self.buckets.fill(Bucket([Entry::UNKNOWN; 2]));
        self.age = 0;
    }

    /// Marks what is stored as from an earlier turn: still of use, but first to be replaced.
    pub fn grow_older(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    #[inline(always)]
    fn index(&self, key: u64) -> usize {
        key as usize & (self.buckets.len() - 1)
    }

    #[inline(always)]
    pub fn prefetch(&self, cpu: impl Cpu, key: u64) {
        cpu.prefetch(&self.buckets[self.index(key)]);
    }

    /// What is known about a position, which may be nothing.
    #[inline(always)]
    pub fn probe(&self, key: u64) -> Entry {
        let entries = &self.buckets[self.index(key)].0;
        let entry = &entries[(entries[1].key == key) as usize];
        *if entry.key == key {
            entry
        } else {
            &Entry::UNKNOWN
        }
    }

    #[inline(always)]
    pub fn store(&mut self, key: u64, outcome: Outcome) {
        let (index, age) = (self.index(key), self.age);
        let entries = &mut self.buckets[index].0;
        let worth = |entry: &Entry| (entry.key != key, entry.age == age, entry.draft);
        let entry = &mut entries[(worth(&entries[1]) < worth(&entries[0])) as usize];
        if entry.key != key {
            *entry = Entry::UNKNOWN;
            entry.key = key;
        }
        entry.age = age;
        if outcome.draft < entry.draft {
            return;
        }
        let score = outcome.score as i16;
        // Selective searches can contradict one another, and then the newer one stands.
        if outcome.draft > entry.draft || score < entry.lower || score > entry.upper {
            (entry.lower, entry.upper) = (Entry::UNKNOWN.lower, Entry::UNKNOWN.upper);
            entry.draft = outcome.draft;
        }
        if outcome.score < outcome.beta {
            entry.upper = score;
        }
        if outcome.score > outcome.alpha {
            entry.lower = score;
        }
        if outcome.score > outcome.alpha || entry.best == NO_SQUARE {
            entry.best = outcome.best;
        }
    }
}

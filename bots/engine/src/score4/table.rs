//! The search's hash table: a bound and a best move in eight bytes.

use crate::cpu::Cpu;

/// The score is at least the stored one.
pub const LOWER: u8 = 64;
/// The score is at most the stored one.
pub const UPPER: u8 = 128;

/// What is known about one position.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub struct Entry {
    check: u32,
    pub score: i16,
    pub depth: u8,
    /// The best peg, plus [`LOWER`], [`UPPER`] or both.
    pub facts: u8,
}

/// A table of a fixed size, in which the newest result stands.
pub struct Table(Vec<Entry>);

impl Table {
    /// A table of `2^bits` entries.
    pub fn new(bits: u32) -> Self {
        Self(vec![Entry::default(); 1 << bits])
    }

    #[inline(always)]
    fn index(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }

    #[inline(always)]
    pub fn prefetch(&self, cpu: impl Cpu, key: u64) {
        cpu.prefetch(&self.0[self.index(key)]);
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        let entry = self.0[self.index(key)];
        (entry.check == (key >> 32) as u32 && entry.facts != 0).then_some(entry)
    }

    #[inline(always)]
    pub fn store(&mut self, key: u64, score: i32, depth: i32, facts: u8) {
        let index = self.index(key);
        self.0[index] = Entry {
            check: (key >> 32) as u32,
            score: score as i16,
            depth: depth as u8,
            facts,
        };
    }
}

//! Correction history: how far searches have ended from the estimates of similar positions.

use super::board::Summary;
use super::parameters::*;

const BITS: u32 = 12;
/// Corrections are this much finer than scores.
const FINENESS: i32 = 32;
/// No correction leaves plus or minus this.
const LIMIT: i32 = 400 * FINENESS;

/// A table for each way in which positions can be alike.
pub struct Corrections(Box<[[i16; 1 << BITS]; 3]>);

#[inline(always)]
fn slots(board: &Summary) -> [usize; 3] {
    let turn = (2 * board.target() + board.seat()) as u32;
    let slot = |marks: u32, more: u32| {
        let hash = (marks as u64 | ((more as u64) << 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (hash >> (64 - BITS)) as usize
    };
    [
        slot(board.won.0, turn),
        slot(board.sent_to.0, turn),
        slot(board.ripe.0, 2 * board.won.0 + turn % 2),
    ]
}

impl Corrections {
    pub fn new() -> Self {
        Self(Box::new([[0; 1 << BITS]; 3]))
    }

    /// What to add to the estimate for the side to move.
    #[inline(always)]
    pub fn of(&self, board: &Summary) -> i32 {
        let mut total = 0;
        for (table, slot) in self.0.iter().zip(slots(board)) {
            total += table[slot] as i32;
        }
        total / FINENESS
    }

    /// Takes in that a search of this depth ended so far above the corrected estimate.
    #[inline(always)]
    pub fn learn(&mut self, board: &Summary, surprise: i32, depth: i32) {
        let pull = surprise.clamp(-*LARGEST_SURPRISE, *LARGEST_SURPRISE) * depth.min(8);
        let rates = [*LARGE_BOARD_RATE, *TARGET_RATE, *RIPE_RATE];
        for ((table, slot), rate) in self.0.iter_mut().zip(slots(board)).zip(rates) {
            table[slot] = (table[slot] as i32 + pull * rate / 64).clamp(-LIMIT, LIMIT) as i16;
        }
    }
}

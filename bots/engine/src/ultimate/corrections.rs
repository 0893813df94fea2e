//! Correction history: how far searches have ended from the estimates of similar positions.

use super::board::Summary;
use super::parameters::*;
use super::small::Pair;

/// The ways in which positions can be alike.
pub const KINDS: usize = 9;
/// Corrections are this much finer than scores.
const FINENESS: i32 = 32;
/// No correction leaves plus or minus this.
const LIMIT: i32 = 400 * FINENESS;

/// What a position can share with others. Each pair has the mover's boards first. All is in
/// 16 bits, so that it can be worked out for every move at once.
pub struct Likeness {
    pub seat: u16,
    pub won: [u16; 2],
    pub ripe: [u16; 2],
    pub target: u16,
    pub target_code: u16,
    /// The board of the move that led here, its code before that move, and the square.
    pub small: u16,
    pub small_code: u16,
    pub square: u16,
    /// The board of the move before that.
    pub last: u16,
}

impl Likeness {
    #[inline(always)]
    pub fn new(board: &Summary, cell: usize, small_code: u16, last: u16) -> Self {
        let pair = |masks: Pair| [masks.of(board.seat()), masks.of(1 - board.seat())];
        Self {
            seat: board.seat() as u16,
            won: pair(board.won),
            ripe: pair(board.ripe),
            target: board.target() as u16,
            target_code: board.sent_to.code() as u16,
            small: cell as u16 / 9,
            small_code,
            square: cell as u16 % 9,
            last,
        }
    }

    /// The place of each kind of correction, in the order of [`rates`].
    #[inline(always)]
    pub fn slots(&self) -> [u16; KINDS] {
        let hash = |[one, other]: [u16; 2]| {
            one.wrapping_mul(0x9e37)
                .wrapping_add(other.wrapping_mul(0x2f1b))
        };
        // Slots that differ only in `near` tend to share a cache line.
        let slot = |kind: u16, far: u16, near: u16| {
            let start = (2 * kind + self.seat) * 3593;
            far.wrapping_mul(0x4d27)
                .wrapping_add(near)
                .wrapping_add(start)
        };
        let (won, target) = (hash(self.won), hash([self.target_code, self.target]));
        let cell = 9 * self.small + self.square;
        [
            slot(0, won, self.target),
            slot(1, won, hash(self.ripe)),
            slot(2, won, target),
            slot(3, won, cell),
            slot(4, target, 0),
            slot(5, target, self.small),
            slot(6, 0, cell),
            slot(7, self.small_code + 1, cell),
            slot(8, self.last, cell),
        ]
    }
}

#[inline(always)]
fn rates() -> [i32; KINDS] {
    [
        *LARGE_BOARD_RATE,
        *RIPE_RATE,
        *LARGE_BOARD_TARGET_RATE,
        *LARGE_BOARD_MOVE_RATE,
        *TARGET_RATE,
        *SENDER_RATE,
        *MOVE_RATE,
        *SMALL_BOARD_MOVE_RATE,
        *SEQUEL_RATE,
    ]
}

/// All kinds share one table.
pub struct Corrections(Box<[i16; 1 << 16]>);

impl Corrections {
    pub fn new() -> Self {
        Self(Box::new([0; 1 << 16]))
    }

    /// What to add to the estimate for the side to move.
    #[inline(always)]
    pub fn of(&self, slot: impl Fn(usize) -> u16) -> i32 {
        let mut total = 0;
        for kind in 0..KINDS {
            total += self.0[slot(kind) as usize] as i32;
        }
        total / FINENESS
    }

    /// Takes in that a search of this depth ended so far above the corrected estimate.
    #[inline(always)]
    pub fn learn(&mut self, likeness: &Likeness, surprise: i32, depth: i32) {
        let weight = 16 + *WEIGHT_PER_PLY * (depth.min(8) - 1);
        let pull = surprise.clamp(-*LARGEST_SURPRISE, *LARGEST_SURPRISE) * weight;
        for (slot, rate) in likeness.slots().into_iter().zip(rates()) {
            let old = self.0[slot as usize] as i32;
            let new = old + (pull * rate - old * *FADING) / 1024;
            self.0[slot as usize] = new.clamp(-LIMIT, LIMIT) as i16;
        }
    }
}

//! The discs, seen from the side to move.
//!
//! ```text
//!     a  b  c  d  e  f  g  h
//! 1   0  1  2  3  4  5  6  7     A square is a bit of a u64.
//! 2   8  9 10 11 12 13 14 15     Shifting by 1, 8, 9 or 7 steps along a row,
//!    ...                         a column or a diagonal.
//! 8  56 57 58 59 60 61 62 63
//! ```

pub const CORNERS: u64 = 0x8100_0000_0000_0081;
/// The squares diagonally beside the corners.
pub const X_SQUARES: u64 = 0x0042_0000_0000_4200;
pub const BORDER: u64 = 0xff81_8181_8181_81ff;
/// Columns b to g: what a sideways step cannot have wrapped onto or from.
pub const INNER_COLUMNS: u64 = 0x7e7e_7e7e_7e7e_7e7e;
pub const COLUMN_A: u64 = 0x0101_0101_0101_0101;
pub const COLUMN_H: u64 = COLUMN_A << 7;

/// A position without colours.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "tools", derive(Debug, Hash))]
pub struct Board {
    /// The discs of the side to move.
    pub own: u64,
    /// The other side's discs.
    pub other: u64,
}

impl Board {
    /// The empty squares.
    #[inline(always)]
    pub fn empty(self) -> u64 {
        !(self.own | self.other)
    }

    /// The number of empty squares.
    #[inline(always)]
    pub fn empties(self) -> u32 {
        self.empty().count_ones()
    }

    /// The same discs with the other side to move.
    #[inline(always)]
    pub fn passed(self) -> Self {
        Self {
            own: self.other,
            other: self.own,
        }
    }

    /// The board after a move that turns `flips`.
    #[inline(always)]
    pub(super) fn after(self, square: usize, flips: u64) -> Self {
        Self {
            own: self.other ^ flips,
            other: self.own | flips | (1 << square),
        }
    }

    /// The disc difference if the game ends here. Empty squares go to the winner.
    #[inline(always)]
    pub fn final_score(self) -> i32 {
        let lead = self.own.count_ones() as i32 - self.other.count_ones() as i32;
        lead + lead.signum() * self.empties() as i32
    }

    /// The least of the board's eight symmetric images, which stands for them all.
    pub fn canonical(self) -> Self {
        let images = (1..8).map(|symmetry| Self {
            own: transform(self.own, symmetry),
            other: transform(self.other, symmetry),
        });
        images.fold(self, Self::min)
    }
}

/// One of the eight symmetries of the board; 0 is the identity.
pub fn transform(mut squares: u64, symmetry: usize) -> u64 {
    if symmetry & 1 != 0 {
        squares = squares.swap_bytes();
    }
    if symmetry & 2 != 0 {
        squares = squares.reverse_bits();
    }
    if symmetry & 4 != 0 {
        // Transposes by swapping ever smaller blocks across the a1-h8 diagonal.
        for (blocks, distance) in [
            (0x0000_0000_f0f0_f0f0, 28),
            (0x0000_cccc_0000_cccc, 14),
            (0x00aa_00aa_00aa_00aa, 7),
        ] {
            let differing = (squares ^ (squares >> distance)) & blocks;
            squares ^= differing | (differing << distance);
        }
    }
    squares
}

/// The given squares and all that touch them.
#[inline(always)]
pub const fn spread(squares: u64) -> u64 {
    let row = squares | ((squares << 1) & !COLUMN_A) | ((squares >> 1) & !COLUMN_H);
    row | (row << 8) | (row >> 8)
}

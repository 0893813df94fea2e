//! The patterns of the trained evaluation, and their indices on a board.
//!
//! A pattern is a few squares, and is laid on the board in each of its eight symmetries.
//! Its contents there, read as a number in base 3, index a table of rows. A digit is
//! 0 for an empty square, and otherwise names the owner by turn and not by colour: 1 is
//! the side that moves when an even number of squares is empty. A move then changes only
//! the digits under its own discs.

use super::board::{transform, Board};
use crate::support::bits::Bits;

/// A set of squares whose joint contents get a row.
pub struct Pattern {
    /// The squares, in octal: a digit for the row and one for the column.
    cells: &'static [u8],
    /// Groups of three cells, a hexadecimal digit for each. They are the generator's inputs.
    pub triples: &'static [u16],
}

const fn pattern(cells: &'static [u8], triples: &'static [u16]) -> Pattern {
    Pattern { cells, triples }
}

const ALONG_A_ROW: &[u16] = &[0x012, 0x234, 0x345, 0x567];

#[rustfmt::skip]
pub const PATTERNS: [Pattern; 10] = [
    // An edge with both X squares.
    pattern(&[0o00, 0o01, 0o02, 0o03, 0o04, 0o05, 0o06, 0o07, 0o11, 0o16], &[0x801, 0x012, 0x234, 0x345, 0x567, 0x679]),
    // A corner, 5 by 2 and 3 by 3.
    pattern(&[0o00, 0o01, 0o02, 0o03, 0o04, 0o10, 0o11, 0o12, 0o13, 0o14], &[0x016, 0x056, 0x127, 0x678, 0x234, 0x389]),
    pattern(&[0o00, 0o01, 0o02, 0o10, 0o11, 0o12, 0o20, 0o21, 0o22], &[0x048, 0x012, 0x036, 0x345, 0x678, 0x147, 0x258]),
    // The second, third and fourth rows.
    pattern(&[0o10, 0o11, 0o12, 0o13, 0o14, 0o15, 0o16, 0o17], ALONG_A_ROW),
    pattern(&[0o20, 0o21, 0o22, 0o23, 0o24, 0o25, 0o26, 0o27], ALONG_A_ROW),
    pattern(&[0o30, 0o31, 0o32, 0o33, 0o34, 0o35, 0o36, 0o37], ALONG_A_ROW),
    // The diagonals of eight squares down to four, with squares that they bear on.
    pattern(&[0o00, 0o11, 0o22, 0o33, 0o44, 0o55, 0o66, 0o77, 0o01], &[0x801, 0x012, 0x234, 0x345, 0x567]),
    pattern(&[0o00, 0o01, 0o12, 0o23, 0o34, 0o45, 0o56, 0o67], &[0x012, 0x123, 0x345, 0x567]),
    pattern(&[0o01, 0o02, 0o13, 0o24, 0o35, 0o46, 0o57, 0o12], &[0x012, 0x123, 0x234, 0x456, 0x172]),
    pattern(&[0o03, 0o14, 0o25, 0o36, 0o47, 0o12, 0o21, 0o30], &[0x012, 0x234, 0x056, 0x567]),
];

/// The number of the board's symmetries. Each looks at it from one eighth.
pub const OCTANTS: usize = 8;
/// The number of rows that count on a board.
const PLACES: usize = OCTANTS * PATTERNS.len();

/// The start of each pattern's table, and the end of the last.
pub const OFFSETS: [usize; PATTERNS.len() + 1] = {
    let (mut offsets, mut index) = ([0; PATTERNS.len() + 1], 0);
    while index < PATTERNS.len() {
        offsets[index + 1] = offsets[index] + PATTERNS[index].entries();
        index += 1;
    }
    offsets
};
/// The number of rows in all the tables.
pub const ENTRIES: usize = OFFSETS[PATTERNS.len()];
/// The states of a triple.
pub const TRIPLE_STATES: usize = 27;

impl Pattern {
    /// The size of the pattern's table.
    pub const fn entries(&self) -> usize {
        3usize.pow(self.cells.len() as u32)
    }

    /// Passes each of an index's rows in the generator to `visit`. Returns the index with
    /// the colours swapped.
    #[inline(always)]
    pub fn for_each_input(&self, mut index: usize, mut visit: impl FnMut(usize)) -> usize {
        let (mut digits, mut swapped, mut place) = ([0; 16], 0, 1);
        for digit in &mut digits[..self.cells.len()] {
            *digit = index % 3;
            swapped += *digit * 2 % 3 * place;
            (index, place) = (index / 3, place * 3);
        }
        for (number, &cells) in self.triples.iter().enumerate() {
            let digit = |shift: u16| digits[(cells >> shift) as usize % 16];
            visit(number * TRIPLE_STATES + 9 * digit(8) + 3 * digit(4) + digit(0));
        }
        swapped
    }
}

/// By octant, every pattern's index on one board.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Indices([u16; PLACES]);

impl Indices {
    #[inline(always)]
    fn add(&mut self, other: &Self, times: u16) {
        for lane in 0..PLACES {
            self.0[lane] = self.0[lane].wrapping_add(other.0[lane].wrapping_mul(times));
        }
    }

    /// One pattern's index in one octant.
    #[inline(always)]
    pub fn of(&self, octant: usize, pattern: usize) -> usize {
        self.0[octant * PATTERNS.len() + pattern] as usize
    }
}

/// For each square, its place value in every index.
pub struct Layout([Indices; 64]);

impl Default for Layout {
    fn default() -> Self {
        let mut values = [Indices([0; PLACES]); 64];
        for lane in 0..PLACES {
            for (digit, cell) in PATTERNS[lane % PATTERNS.len()].cells.iter().enumerate() {
                let square = transform(1 << cell, lane / PATTERNS.len()).trailing_zeros();
                values[square as usize].0[lane] = 3u16.pow(digit as u32);
            }
        }
        Self(values)
    }
}

impl Layout {
    /// The indices of a board.
    #[inline(always)]
    pub fn indices(&self, board: Board) -> Indices {
        let own_digit = 1 + board.empties() as u16 % 2;
        let mut indices = Indices([0; PLACES]);
        for square in Bits(board.own) {
            indices.add(&self.0[square], own_digit);
        }
        for square in Bits(board.other & !board.own) {
            indices.add(&self.0[square], 3 - own_digit);
        }
        indices
    }

    /// The indices after a move on `square` has turned `flips` and left `next`.
    #[inline(always)]
    pub(super) fn advance(
        &self,
        indices: &Indices,
        square: usize,
        flips: u64,
        next: Board,
    ) -> Indices {
        let mut turned = Indices([0; PLACES]);
        for flipped in Bits(flips) {
            turned.add(&self.0[flipped % 64], 1);
        }
        let digit = 2 - next.empties() as u16 % 2;
        let mut indices = *indices;
        indices.add(&self.0[square % 64], digit);
        // From 2 to 1, or from 1 to 2.
        indices.add(&turned, (2 * digit).wrapping_sub(3));
        indices
    }
}

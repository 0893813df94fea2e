//! A board of three by three, small or large. A mask has bit `3 * row + column` for a square.

pub const ALL: u16 = 0o777;
/// In octal, a digit is a row.
pub const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

static COMPLETIONS: [u16; 512] = {
    let (mut table, mut index) = ([0; 512], 0);
    while index < 512 * 8 {
        let missing = LINES[index % 8] & !(index as u16 / 8);
        table[index / 8] |= match missing.count_ones() {
            0 => LINES[index % 8],
            1 => missing,
            _ => 0,
        };
        index += 1;
    }
    table
};

/// The squares, empty or not, that are on a line with two of these.
#[inline(always)]
pub fn completions(squares: u16) -> u16 {
    COMPLETIONS[squares as usize % 512]
}

#[inline(always)]
pub fn has(squares: u16, square: usize) -> bool {
    (squares >> square) & 1 == 1
}

/// All ones if a mask has any, or else none.
#[inline(always)]
pub fn if_any(mask: u16) -> u16 {
    ((mask != 0) as u16).wrapping_neg()
}

/// For each mask, the set of lines that it touches.
static TOUCHED: [u8; 512] = {
    let (mut table, mut index) = ([0; 512], 0);
    while index < 512 * 8 {
        table[index / 8] |= ((LINES[index % 8] & (index as u16 / 8) != 0) as u8) << (index % 8);
        index += 1;
    }
    table
};

/// For each set of lines, the squares on one of them at least, and those on two.
static COVERED: [[u16; 2]; 256] = {
    let (mut table, mut lines) = ([[0; 2]; 256], 1usize);
    while lines < 256 {
        let ([once, twice], line) = (
            table[lines & (lines - 1)],
            LINES[lines.trailing_zeros() as usize],
        );
        table[lines] = [once | line, twice | (once & line)];
        lines += 1;
    }
    table
};

static TERNARY: [u16; 512] = {
    let (mut table, mut squares) = ([0; 512], 1);
    while squares < 512 {
        table[squares] = 3 * table[squares / 2] + squares as u16 % 2;
        squares += 1;
    }
    table
};

/// The number of ways to fill a board.
pub const CODES: usize = 3usize.pow(9);

/// A mask for each seat. In one integer, a seat is chosen by a shift and not through memory.
#[derive(Clone, Copy, PartialEq)]
pub struct Pair(pub u32);

impl Pair {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn of(self, seat: usize) -> u16 {
        (self.0 >> (16 * seat)) as u16
    }

    #[inline(always)]
    pub fn with(self, seat: usize, squares: u16) -> Self {
        Self(self.0 | ((squares as u32) << (16 * seat)))
    }

    #[inline(always)]
    pub fn without(self, squares: u16) -> Self {
        Self(self.0 & !(squares as u32 * 0x10001))
    }

    /// The squares that neither seat has.
    #[inline(always)]
    pub fn empty(self) -> u16 {
        ALL ^ self.of(0) ^ self.of(1)
    }

    /// The pair with a seat's mask first.
    #[inline(always)]
    pub fn seen_by(self, seat: usize) -> Self {
        Self(self.0.rotate_left(16 * seat as u32))
    }

    #[inline(always)]
    pub fn image(self, symmetry: usize) -> Self {
        Self(image(self.of(0), symmetry) as u32).with(1, image(self.of(1), symmetry))
    }

    pub fn from_code(mut code: usize) -> Self {
        let mut pair = Self::NONE;
        for square in 0..9 {
            (pair.0, code) = (pair.0 | [0, 1, 1 << 16][code % 3] << square, code / 3);
        }
        pair
    }

    /// A number below [`CODES`].
    #[inline(always)]
    pub fn code(self) -> usize {
        (TERNARY[self.of(0) as usize % 512] + 2 * TERNARY[self.of(1) as usize % 512]) as usize
    }
}

/// What one player can make of the empty squares.
pub struct Prospects {
    /// The squares on a line that the player can still complete.
    live: u16,
    /// Those of them that would make two in a line, or three.
    pub threatening: u16,
    /// Those that are on two such lines.
    forking: u16,
    pub winning: u16,
}

impl Prospects {
    pub const GRADES: usize = 4;
    pub const STANDINGS: usize = 6;

    #[inline(always)]
    pub fn new(own: u16, empty: u16) -> Self {
        let possible = !TOUCHED[(ALL ^ own ^ empty) as usize % 512];
        let [threatening, forking] = COVERED[(possible & TOUCHED[own as usize % 512]) as usize];
        Self {
            live: COVERED[possible as usize][0] & empty,
            threatening: threatening & empty,
            forking: forking & empty,
            winning: completions(own) & empty,
        }
    }

    /// From 0 for a dead square to 3 for one that wins the board.
    #[inline(always)]
    pub fn grade(&self, square: usize) -> usize {
        let count = |squares| has(squares, square) as usize;
        count(self.live) + count(self.threatening) + count(self.winning)
    }

    /// From 0 for a board that cannot be won to 5 for one with two winning squares.
    #[inline(always)]
    pub fn standing(&self) -> usize {
        let any = |squares: u16| (squares != 0) as usize;
        match self.winning.count_ones() {
            0 => any(self.live) + any(self.threatening) + any(self.forking),
            1 => 4,
            _ => 5,
        }
    }
}

/// A mask in one of the square's eight symmetries.
#[inline(always)]
pub fn image(squares: u16, symmetry: usize) -> u16 {
    static IMAGES: [[u16; 512]; 8] = {
        let (mut table, mut index) = ([[0; 512]; 8], 0usize);
        while index < 8 * 512 {
            let (symmetry, squares) = (index / 512, index % 512);
            if squares != 0 {
                let square = squares.trailing_zeros();
                let row = [square / 3, 2 - square / 3][symmetry % 2];
                let column = [square % 3, 2 - square % 3][symmetry / 2 % 2];
                let moved = [3 * row + column, 3 * column + row][symmetry / 4];
                table[symmetry][squares] = table[symmetry][squares & (squares - 1)] | 1 << moved;
            }
            index += 1;
        }
        table
    };
    IMAGES[symmetry % 8][squares as usize % 512]
}

/// Where a symmetry takes a square.
#[inline(always)]
pub fn moved(square: usize, symmetry: usize) -> usize {
    image(1 << square, symmetry).trailing_zeros() as usize
}

//! A board of three by three, small or large. A mask has bit `3 * row + column` for a square.

pub const ALL: u16 = 0o777;
/// In octal, a digit is a row.
pub const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

static COMPLETIONS: [u16; 512] = {
    let (mut table, mut index) = ([0; 512], 0);
    while index < 512 * 8 {
        let missing = LINES[index % 8] & !(index as u16 / 8);
        if missing.count_ones() == 1 {
            table[index / 8] |= missing;
        }
        index += 1;
    }
    table
};

/// The squares, empty or not, that would complete a line with these.
#[inline(always)]
pub fn completions(squares: u16) -> u16 {
    COMPLETIONS[squares as usize % 512]
}

#[inline(always)]
pub fn has(squares: u16, square: usize) -> bool {
    (squares >> square) & 1 == 1
}

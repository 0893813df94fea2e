//! Finds, for all 64 cells at once, what a bead there would make.
//!
//! Write a cell's column, row and level as two bits each. The other three cells of a line
//! through it are then its number XOR `m`, `2m` and `3m`, where `m` has a 1 in each
//! coordinate that varies. So a few shuffles of the board, held as a byte a cell, give
//! every cell the sum of its neighbours on a line, and the codes are chosen so that the
//! sum says what they are. Upright lines are left to the caller: one shift finds them.

#[cfg(all(feature = "tools", target_arch = "aarch64"))]
mod neon;

use crate::nnue::gates::Gates;
use crate::support::cpu::Portable;
use std::array::from_fn;

/// A byte for each cell.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Bytes(pub [i8; 64]);

/// The code of each seat's beads.
pub const BEAD: [i8; 2] = [-4, 4];
/// The code of the lowest empty cell of a peg.
pub const PLAYABLE: i8 = -1;
/// The code of any other empty cell, by level.
pub const FLOATING: [i8; 4] = [0, 0, 1, 0];

// The marks of an empty cell are four bits for the first player, then four for the second.
/// The bit for making three beads whose fourth cell is floating, but not on the third level.
const MAKES_FLOATING: usize = 0;
/// The bit for making three beads whose fourth cell is playable.
pub const MAKES_PLAYABLE: usize = 1;
/// The bit for making three beads whose fourth cell is floating on the third level.
pub const MAKES_THIRD: usize = 2;
/// The bit for making four.
pub const WINS: usize = 3;

/// For each seat, the marks for each sum of neighbours. The first's sums are negated.
const MARKS: [[i8; 16]; 2] = [marks_by_sum(0), marks_by_sum(1)];

const fn marks_by_sum(seat: usize) -> [i8; 16] {
    let (sign, first) = (BEAD[seat] / 4, 4 * seat);
    let mut marks = [0; 16];
    marks[8] = 1 << (first + MAKES_FLOATING);
    marks[(8 + sign * PLAYABLE) as usize] = 1 << (first + MAKES_PLAYABLE);
    marks[(8 + sign * FLOATING[2]) as usize] = 1 << (first + MAKES_THIRD);
    marks[12] = 1 << (first + WINS);
    marks
}

/// The `m` of each kind of line but the upright, with -1 for each cell that is on one.
const KINDS: [(usize, [i8; 64]); 6] = [kind(1), kind(4), kind(5), kind(17), kind(20), kind(21)];

const fn kind(varying: usize) -> (usize, [i8; 64]) {
    let (mut on_line, mut cell) = ([0; 64], 0);
    while cell < 64 {
        // The varying coordinates must be all outer (0 or 3), or all inner.
        let inner = (cell ^ (cell >> 1)) & varying;
        on_line[cell] = -((inner == 0 || inner == varying) as i8);
        cell += 1;
    }
    (varying, on_line)
}

/// A cell's grade for one player is 0, or 1 more than its highest mark.
pub const GRADES: usize = 5;
const GRADE: [i8; 16] = [0, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4];
/// The ways to grade a cell for both players.
const CELL_STATES: u16 = (GRADES * GRADES) as u16;
/// The ways to grade three cells.
pub const PEG_STATES: usize = GRADES.pow(6);

/// An instruction set's way to survey the board.
pub trait Surveyor: Gates {
    /// The marks of every cell, from the codes of every cell; then the marks that a cell gets
    /// from two lines or more, which mean nothing where there is a bead.
    fn survey(self, codes: &Bytes) -> [Bytes; 2];

    /// The cells that have one of a seat's marks.
    fn marked(self, marks: &Bytes, seat: usize, mark: usize) -> u64;

    /// For each peg, `PEG_STATES` times its height, plus the grades of its lowest three
    /// empty cells. A cell gives the two digits at `level % 3`, the first player's lower.
    fn peg_states(self, codes: &Bytes, marks: &Bytes) -> [u16; 16];
}

impl Surveyor for Portable {
    #[inline(always)]
    fn survey(self, Bytes(codes): &Bytes) -> [Bytes; 2] {
        let (mut marks, mut twice) = ([0; 64], [0; 64]);
        for (m, on_line) in &KINDS {
            for cell in 0..64 {
                let sum = codes[cell ^ m] + codes[cell ^ (2 * m)] + codes[cell ^ (3 * m)];
                let new =
                    MARKS[(sum > 0) as usize][sum.unsigned_abs() as usize % 16] & on_line[cell];
                twice[cell] |= marks[cell] & new;
                marks[cell] |= new;
            }
        }
        [
            from_fn(|cell| marks[cell] * (codes[cell].abs() < 4) as i8),
            twice,
        ]
        .map(Bytes)
    }

    #[inline(always)]
    fn marked(self, marks: &Bytes, seat: usize, mark: usize) -> u64 {
        let bit = |cell: usize| ((marks.0[cell] >> (4 * seat + mark)) as u64 & 1) << cell;
        (0..64).map(bit).sum()
    }

    #[inline(always)]
    fn peg_states(self, codes: &Bytes, marks: &Bytes) -> [u16; 16] {
        from_fn(|peg| {
            let filled = |level: &usize| codes.0[16 * level + peg].abs() == 4;
            let height = (0..4).filter(filled).count();
            let digits = (height..4).take(3).map(|level| {
                let both = marks.0[16 * level + peg] as u8 as usize;
                let state = GRADE[both % 16] + GRADES as i8 * GRADE[both / 16];
                state as u16 * CELL_STATES.pow(level as u32 % 3)
            });
            (height * PEG_STATES) as u16 + digits.sum::<u16>()
        })
    }
}

#[cfg(target_arch = "x86_64")]
mod vector {
    // SAFETY, throughout: an `Avx2` exists only where AVX2 was detected, and the
    // transmutes are between plain integers of the same total size.
    use super::*;
    use crate::support::cpu::Avx2;
    use std::arch::x86_64::*;
    use std::mem::transmute;

    /// The lower two levels, and the upper two.
    type Halves = [__m256i; 2];

    #[inline(always)]
    unsafe fn halves(bytes: [i8; 64]) -> Halves {
        transmute(bytes)
    }

    /// Each index's entry in the table, or 0 for a negative index.
    #[inline(always)]
    unsafe fn look_up(table: [i8; 16], indices: __m256i) -> __m256i {
        _mm256_shuffle_epi8(transmute::<[[i8; 16]; 2], __m256i>([table; 2]), indices)
    }

    /// Exchanges each peg with its number XOR `m`.
    #[inline(always)]
    unsafe fn exchange(levels: __m256i, m: usize) -> __m256i {
        const PEGS: [i8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        let pegs = transmute::<[[i8; 16]; 2], __m256i>([PEGS; 2]);
        _mm256_shuffle_epi8(levels, _mm256_xor_si256(pegs, _mm256_set1_epi8(m as i8)))
    }

    #[inline(always)]
    unsafe fn is_bead(codes: __m256i) -> __m256i {
        _mm256_cmpeq_epi8(_mm256_abs_epi8(codes), _mm256_set1_epi8(4))
    }

    /// Adds the marks from one kind of line.
    #[inline(always)]
    unsafe fn mark<const KIND: usize>([marks, twice]: &mut [Halves; 2], codes: Halves) {
        let (varying, on_line) = const { KINDS[KIND] };
        let m = varying % 16;
        let totals = if varying < 16 {
            let low = _mm256_add_epi8(codes[0], exchange(codes[0], m));
            let high = _mm256_add_epi8(codes[1], exchange(codes[1], m));
            [
                _mm256_add_epi8(low, exchange(low, 2 * m)),
                _mm256_add_epi8(high, exchange(high, 2 * m)),
            ]
        } else {
            let pairs = _mm256_add_epi8(codes[0], exchange(codes[1], 2 * m));
            let swapped = _mm256_permute2x128_si256(pairs, pairs, 1);
            let low = _mm256_add_epi8(pairs, exchange(swapped, m));
            [low, exchange(low, 2 * m)]
        };
        for half in 0..2 {
            let first = look_up(MARKS[0], _mm256_sub_epi8(codes[half], totals[half]));
            let second = look_up(MARKS[1], _mm256_sub_epi8(totals[half], codes[half]));
            let both = _mm256_and_si256(_mm256_or_si256(first, second), halves(on_line)[half]);
            twice[half] = _mm256_or_si256(twice[half], _mm256_and_si256(marks[half], both));
            marks[half] = _mm256_or_si256(marks[half], both);
        }
    }

    /// Both players' grades in two levels, widened to 16 bits.
    #[inline(always)]
    unsafe fn grade(marks: __m256i) -> Halves {
        const SECOND: [i8; 16] = [0, 5, 10, 10, 15, 15, 15, 15, 20, 20, 20, 20, 20, 20, 20, 20];
        let nibble = _mm256_set1_epi8(15);
        let first = look_up(GRADE, _mm256_and_si256(marks, nibble));
        let second = _mm256_and_si256(_mm256_srli_epi16(marks, 4), nibble);
        widen(_mm256_add_epi8(first, look_up(SECOND, second)))
    }

    #[inline(always)]
    unsafe fn widen(levels: __m256i) -> Halves {
        [
            _mm256_cvtepi8_epi16(_mm256_castsi256_si128(levels)),
            _mm256_cvtepi8_epi16(_mm256_extracti128_si256(levels, 1)),
        ]
    }

    impl Surveyor for Avx2 {
        #[inline(always)]
        fn survey(self, codes: &Bytes) -> [Bytes; 2] {
            unsafe {
                let (codes, mut marks) = (halves(codes.0), [halves([0; 64]); 2]);
                mark::<0>(&mut marks, codes);
                mark::<1>(&mut marks, codes);
                mark::<2>(&mut marks, codes);
                mark::<3>(&mut marks, codes);
                mark::<4>(&mut marks, codes);
                mark::<5>(&mut marks, codes);
                marks[0][0] = _mm256_andnot_si256(is_bead(codes[0]), marks[0][0]);
                marks[0][1] = _mm256_andnot_si256(is_bead(codes[1]), marks[0][1]);
                transmute(marks)
            }
        }

        #[inline(always)]
        fn marked(self, marks: &Bytes, seat: usize, mark: usize) -> u64 {
            unsafe {
                let to_sign = _mm_cvtsi32_si128((7 - 4 * seat - mark) as i32);
                let [low, high] = halves(marks.0);
                let low = _mm256_movemask_epi8(_mm256_sll_epi16(low, to_sign));
                let high = _mm256_movemask_epi8(_mm256_sll_epi16(high, to_sign));
                low as u32 as u64 | ((high as u64) << 32)
            }
        }

        #[inline(always)]
        fn peg_states(self, codes: &Bytes, marks: &Bytes) -> [u16; 16] {
            unsafe {
                let (codes, marks) = (halves(codes.0), halves(marks.0));
                let ([bottom, second], [third, top]) = (grade(marks[0]), grade(marks[1]));
                let [odd, even] = widen(_mm256_add_epi8(is_bead(codes[0]), is_bead(codes[1])));
                let minus_height = _mm256_add_epi16(odd, even);
                let started = _mm256_srai_epi16(minus_height, 15);
                let base = _mm256_set1_epi16(CELL_STATES as i16);
                let mut state = _mm256_sub_epi16(third, _mm256_mullo_epi16(minus_height, base));
                state = _mm256_add_epi16(_mm256_mullo_epi16(state, base), second);
                state = _mm256_add_epi16(_mm256_mullo_epi16(state, base), bottom);
                transmute(_mm256_add_epi16(state, _mm256_and_si256(top, started)))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::board::{Board, LEVELS, LINES, PEG};
    use super::super::forcing::Cube;
    use super::*;
    use crate::support::bits::Bits;
    use crate::support::random::Rng;

    /// The cells that make three beads with a fourth cell in `fourth`, line by line: on one
    /// line at least, and on two.
    fn making_three(board: Board, seat: usize, fourth: u64) -> [u64; 2] {
        let (mut once, mut twice) = (0, 0);
        for line in slanted_or_flat().filter(|line| line & board.0[1 - seat] == 0) {
            let gaps = line & board.empty();
            for cell in Bits(gaps).filter(|_| gaps.count_ones() == 2) {
                let new = (((gaps ^ (1 << cell)) & fourth != 0) as u64) << cell;
                (once, twice) = (once | new, twice | (once & new));
            }
        }
        [once, twice]
    }

    fn slanted_or_flat() -> impl Iterator<Item = u64> {
        let upright = |line: u64| line == PEG << (line.trailing_zeros() % 16);
        LINES.into_iter().filter(move |&line| !upright(line))
    }

    fn check(cpu: impl Surveyor, cube: &Cube) {
        let (board, [marks, twice]) = (cube.board, cpu.survey(&cube.codes));
        let floating = board.empty() & !board.playable();
        for seat in 0..2 {
            let gaps = slanted_or_flat().map(|line| line & !board.0[seat]);
            let wins = gaps
                .filter(|gap| gap.count_ones() == 1)
                .fold(0, |a, b| a | b);
            assert_eq!(cpu.marked(&marks, seat, WINS), wins & board.empty());
            for (mark, fourth) in [
                (MAKES_FLOATING, floating & !LEVELS[2]),
                (MAKES_PLAYABLE, board.playable()),
                (MAKES_THIRD, floating & LEVELS[2]),
            ] {
                let expected = making_three(board, seat, fourth);
                let doubled = cpu.marked(&twice, seat, mark) & board.empty();
                assert_eq!([cpu.marked(&marks, seat, mark), doubled], expected);
            }
        }
        let expected = Portable.peg_states(&cube.codes, &marks);
        assert_eq!(cpu.peg_states(&cube.codes, &marks), expected);
    }

    #[test]
    fn both_instruction_sets_agree_with_a_loop_over_lines() {
        let mut rng = Rng::new(1);
        for _ in 0..100 {
            let mut cube = Cube::new(Board::default());
            for _ in 0..64 {
                cube = cube.with(rng.pick(&Bits(cube.board.playable()).collect::<Vec<_>>()));
                assert_eq!(cube.codes.0, Cube::new(cube.board).codes.0);
                check(Portable, &cube);
                if let Some(cpu) = crate::support::cpu::simd() {
                    check(cpu, &cube);
                }
            }
        }
    }
}

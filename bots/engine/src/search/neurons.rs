//! Networks of one hidden layer, in 16-bit integers.
//!
//! Each feature of a position adds its row of weights to the hidden layer. The hidden values
//! are clipped to 0..1, squared, and weighed by a head row, which gives log-odds.
//! The bots use [`super::odds`]; this is for programs that were written against it.

pub use super::gates::Row;
pub use super::scores::UNIT;
use crate::support::cpu::Cpu;
use crate::support::packing::{Coder, IntegerOdds, Odds};

/// The integer that stands for 1 in the hidden layer.
pub const ACTIVE: i16 = 256;
/// The integer that stands for 1 in a head row, whose weights stay inside ±2.
pub const HEAD_ONE: i32 = 64;
/// What a weighed sum is divided by, to give a score.
pub const PER_SCORE: i32 = ACTIVE as i32 * ACTIVE as i32 * HEAD_ONE / UNIT;

/// An instruction set's way to apply a head row.
pub trait Weigher: Cpu {
    /// The sum of each weight times the square of its value, clipped to `0..=ACTIVE`.
    fn weigh<const WIDTH: usize>(self, values: &Row<WIDTH>, weights: &Row<WIDTH>) -> i32;
}

impl<C: Cpu> Weigher for C {
    #[inline(always)]
    fn weigh<const WIDTH: usize>(self, values: &Row<WIDTH>, weights: &Row<WIDTH>) -> i32 {
        let term =
            |unit: usize| (values.0[unit].clamp(0, ACTIVE) as i32).pow(2) * weights.0[unit] as i32;
        (0..WIDTH).map(term).sum()
    }
}

/// Passes rows through a coder. A new sort of row, whose weights have odds of their own,
/// starts at each of the `borders`.
pub fn transcode<const WIDTH: usize>(
    rows: &mut [[i16; WIDTH]],
    borders: &[usize],
    coder: &mut impl Coder,
) {
    let (mut used, mut odds) = (Odds::default(), IntegerOdds::default());
    for (index, row) in rows.iter_mut().enumerate() {
        if borders.contains(&index) {
            odds = IntegerOdds::default();
        }
        if coder.bit(&mut used, *row != [0; WIDTH]) {
            *row = row.map(|weight| coder.integer(&mut odds, weight as i32) as i16);
        }
    }
}

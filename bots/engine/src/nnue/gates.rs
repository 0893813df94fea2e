//! The upper layers of a gated network, in 16-bit integers.
//!
//! Table rows are summed, and each value of the sum, if positive, is multiplied by its partner
//! in the other half. A second layer weighs the products; its clipped outputs add up to a score.

use crate::support::cpu::{Cpu, Portable};

/// The values in a row: two vector registers, and one cache line.
pub const LANES: usize = 32;
/// The second layer's outputs. The first counts as it is, the rest of the first half count
/// when positive, and the second half when negative.
pub const OUTPUTS: usize = 16;
/// The integer that stands for 1 in a row, whose values thus stay inside ±16.
pub const ROW_ONE: f32 = 2048.0;
/// The same in a product.
pub const PRODUCT_ONE: f32 = ROW_ONE * ROW_ONE / 32768.0;
/// What a product counts for, in the sum of those of several gates.
pub const POOLING: f32 = 0.25;

/// A table row or a sum of them, in whole cache lines. `WIDTH` is a multiple of 32.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row<const WIDTH: usize>(pub [i16; WIDTH]);

impl<const WIDTH: usize> Row<WIDTH> {
    pub const ZERO: Self = Self([0; WIDTH]);

    #[inline(always)]
    pub fn add(&mut self, other: &[i16; WIDTH], sign: i16) {
        // A `while` loop keeps start-up inside the first turn in an unoptimised build.
        let mut unit = 0;
        while unit < WIDTH {
            self.0[unit] = self.0[unit].wrapping_add(other[unit].wrapping_mul(sign));
            unit += 1;
        }
    }
}

pub type Lanes = Row<LANES>;
pub type Outputs = [i32; OUTPUTS];
/// For each two neighbouring products, both their weights in each output.
pub type Layer = [Lanes; LANES / 2];

/// The nearest integer. `round` is a library call on the site's target.
#[inline(always)]
pub fn nearest(value: f32) -> i32 {
    (value + 0.5f32.copysign(value)) as i32
}

#[inline(always)]
pub fn narrow(value: f32) -> i16 {
    nearest(value).clamp(-32767, 32767) as i16
}

/// An instruction set's way to apply the layers.
pub trait Gates: Cpu {
    /// Adds the products of a sum of rows to `products`.
    #[inline(always)]
    fn gate<const ROWS: usize>(self, rows: [&Lanes; ROWS], products: &mut Lanes) {
        let mut sum = [0i16; LANES];
        for row in rows {
            for (sum, &value) in sum.iter_mut().zip(&row.0) {
                *sum = sum.saturating_add(value);
            }
        }
        for (lane, total) in products.0.iter_mut().enumerate() {
            let product = sum[lane].max(0) as i32 * sum[lane ^ (LANES / 2)] as i32;
            *total = total.saturating_add(((product + 0x4000) >> 15) as i16);
        }
    }

    /// Adds the weighed `products` to the second layer's `bias`, and sums the outputs that count.
    #[inline(always)]
    fn weigh(self, products: &Lanes, layer: &Layer, bias: &Outputs) -> i32 {
        let mut outputs = *bias;
        for (pair, weights) in products.0.chunks(2).zip(layer) {
            for (output, weights) in outputs.iter_mut().zip(weights.0.chunks(2)) {
                let term = |side: usize| pair[side] as i32 * weights[side] as i32;
                *output = output.wrapping_add(term(0).wrapping_add(term(1)));
            }
        }
        let counted = |low: usize| {
            outputs[low]
                .max(FLOORS[low])
                .wrapping_add(outputs[low + OUTPUTS / 2].min(0))
        };
        (0..OUTPUTS / 2).map(counted).fold(0, i32::wrapping_add)
    }
}

/// The least that each of the first half of the outputs counts for.
const FLOORS: [i32; OUTPUTS / 2] = [i32::MIN, 0, 0, 0, 0, 0, 0, 0];

impl Gates for Portable {}

#[cfg(all(feature = "tools", target_arch = "aarch64"))]
impl Gates for crate::support::cpu::Neon {}

#[cfg(target_arch = "x86_64")]
mod vector {
    use super::*;
    use std::arch::x86_64::*;
    use std::mem::transmute;

    #[inline(always)]
    fn halves(row: &Lanes) -> [__m256i; 2] {
        // SAFETY: any 64 bytes are two vectors.
        unsafe { transmute(row.0) }
    }

    // SAFETY of each block: an `Avx2` exists only where AVX2 was detected, and any bytes are
    // valid as vectors and as integers.
    impl Gates for crate::support::cpu::Avx2 {
        #[inline(always)]
        fn gate<const ROWS: usize>(self, rows: [&Lanes; ROWS], products: &mut Lanes) {
            unsafe {
                let [mut low, mut high] = halves(rows[0]);
                for row in &rows[1..] {
                    low = _mm256_adds_epi16(low, halves(row)[0]);
                    high = _mm256_adds_epi16(high, halves(row)[1]);
                }
                let mut totals = halves(products);
                for (total, [value, partner]) in totals.iter_mut().zip([[low, high], [high, low]]) {
                    let positive = _mm256_max_epi16(value, _mm256_setzero_si256());
                    *total = _mm256_adds_epi16(*total, _mm256_mulhrs_epi16(positive, partner));
                }
                products.0 = transmute::<[__m256i; 2], [i16; LANES]>(totals);
            }
        }

        #[inline(always)]
        fn weigh(self, products: &Lanes, layer: &Layer, bias: &Outputs) -> i32 {
            unsafe {
                // Spreading a pair from memory is free, and from a register it is not.
                let pairs = transmute::<&Lanes, &[i32; LANES / 2]>(std::hint::black_box(products));
                let mut sums = transmute::<Outputs, [__m256i; 2]>(*bias);
                for (&pair, weights) in pairs.iter().zip(layer) {
                    let pair = _mm256_set1_epi32(pair);
                    for (sum, weights) in sums.iter_mut().zip(halves(weights)) {
                        *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pair, weights));
                    }
                }
                let counted = _mm256_add_epi32(
                    _mm256_max_epi32(sums[0], transmute::<[i32; 8], __m256i>(FLOORS)),
                    _mm256_min_epi32(sums[1], _mm256_setzero_si256()),
                );
                transmute::<__m256i, [i32; 8]>(counted)
                    .into_iter()
                    .fold(0, i32::wrapping_add)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::Rng;

    fn apply(cpu: impl Gates, rows: &[Lanes; 3], layer: &Layer) -> ([i16; LANES], i32) {
        let mut products = rows[0];
        cpu.gate(rows.each_ref(), &mut products);
        (products.0, cpu.weigh(&products, layer, &[7; OUTPUTS]))
    }

    #[test]
    fn the_vector_path_equals_the_portable_one_even_where_sums_overflow() {
        let Some(vector) = crate::support::cpu::simd() else {
            return;
        };
        let mut rng = Rng::new(1);
        for shift in 0..200 {
            let mut row = |_| Row([0; LANES].map(|_| rng.next_u64() as i16 >> (shift % 8)));
            let (rows, layer) = (std::array::from_fn(&mut row), std::array::from_fn(&mut row));
            assert_eq!(apply(vector, &rows, &layer), apply(Portable, &rows, &layer));
        }
    }
}

//! A row of floats, in whole cache lines.

use plyground_engine::nnue::generator::gate;
use std::array::from_fn;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Floats<const WIDTH: usize>(pub [f32; WIDTH]);

impl<const WIDTH: usize> Floats<WIDTH> {
    pub const ZERO: Self = Self([0.0; WIDTH]);

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        // The copy tells the compiler that the rows do not overlap.
        let mut sum = *self;
        for unit in 0..WIDTH {
            sum.0[unit] += other.0[unit];
        }
        *self = sum;
    }

    #[inline(always)]
    pub fn add_times(&mut self, other: &Self, times: f32) {
        let mut sum = *self;
        for unit in 0..WIDTH {
            sum.0[unit] = other.0[unit].mul_add(times, sum.0[unit]);
        }
        *self = sum;
    }

    /// Adds this to each of the rows, times the row's factor.
    #[inline(always)]
    pub fn spread(&self, rows: &mut [Self], factors: &[f32]) {
        for (row, &factor) in rows.iter_mut().zip(factors) {
            row.add_times(self, factor);
            // Without this, the compiler makes vectors down the columns, which is far slower.
            std::hint::black_box(());
        }
    }

    /// Adds each of the rows, times its factor.
    #[inline(always)]
    pub fn add_weighed(&mut self, rows: &[Self], factors: &[f32]) {
        // Narrow rows get four sums, so that none waits for another.
        let mut sums = [*self, Self::ZERO, Self::ZERO, Self::ZERO];
        for (rows, factors) in rows.chunks_exact(4).zip(factors.chunks_exact(4)) {
            for turn in 0..4 {
                sums[if WIDTH > 32 { 0 } else { turn }].add_times(&rows[turn], factors[turn]);
            }
        }
        *self = sums[0];
        sums[1..].iter().for_each(|sum| self.add(sum));
    }

    #[inline(always)]
    pub fn gated(&self) -> Self {
        Self(gate(&self.0))
    }

    /// The gradient of these values, from that of their [`gated`](Self::gated) products.
    #[inline(always)]
    pub fn ungate(&self, of_products: &Self) -> Self {
        let mut gradient = Self::ZERO;
        for low in 0..WIDTH / 2 {
            let high = low + WIDTH / 2;
            let open = |unit: usize| match self.0[unit] > 0.0 {
                true => of_products.0[unit],
                false => 0.0,
            };
            let of_product = open(low) + open(high);
            gradient.0[low] = of_product * self.0[high];
            gradient.0[high] = of_product * self.0[low];
        }
        gradient
    }

    /// Swaps the rows and the columns of `HEIGHT` rows.
    pub fn transposed<const HEIGHT: usize>(rows: &[Self]) -> [Floats<HEIGHT>; WIDTH] {
        from_fn(|column| Floats(from_fn(|row| rows[row].0[column])))
    }
}

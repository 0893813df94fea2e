//! Small networks that fill a table at start-up.
//!
//! A table with a row for every state of some squares is far too large to store. A generator
//! sums a few stored rows for a state, gates the sum, and maps it to the table's row.

/// A gated layer's outputs: each value, if positive, times its partner in the other half.
#[inline(always)]
pub fn gate<const WIDTH: usize>(values: &[f32; WIDTH]) -> [f32; WIDTH] {
    let mut gated = [0.0; WIDTH];
    for low in 0..WIDTH / 2 {
        let high = low + WIDTH / 2;
        let product = values[low] * values[high];
        gated[low] = if values[low] > 0.0 { product } else { 0.0 };
        gated[high] = if values[high] > 0.0 { product } else { 0.0 };
    }
    gated
}

/// Adds `times` a row to a sum.
#[inline(always)]
pub fn add_row<const WIDTH: usize>(sum: &mut [f32; WIDTH], row: &[f32], times: f32) {
    for (sum, value) in sum.iter_mut().zip(&row[..WIDTH]) {
        *sum += value * times;
    }
}

/// The table row for a sum of stored rows. `outputs` has a row for each hidden value.
#[inline(always)]
pub fn generate<const HIDDEN: usize, const WIDTH: usize>(
    hidden: &[f32; HIDDEN],
    outputs: &[f32],
) -> [f32; WIDTH] {
    let (gated, outputs) = (gate(hidden), &outputs[..HIDDEN * WIDTH]);
    // Two sums, so that neither waits for the other.
    let (mut even, mut odd) = ([0.0; WIDTH], [0.0; WIDTH]);
    for pair in 0..HIDDEN / 2 {
        let rows = &outputs[2 * pair * WIDTH..];
        add_row(&mut even, rows, gated[2 * pair]);
        add_row(&mut odd, &rows[WIDTH..], gated[2 * pair + 1]);
    }
    add_row(&mut even, &odd, 1.0);
    even
}

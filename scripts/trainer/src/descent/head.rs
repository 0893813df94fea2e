//! The head of a gated network, in floats.

use super::{Floats, Matrix};
use plyground_engine::nnue::gates::OUTPUTS;
use plyground_engine::nnue::phases::{in_phase, Vector, COMPONENTS};

/// The head's share of the learning rate.
pub const HEAD_PACE: f32 = 0.3;

pub type Outputs = Floats<OUTPUTS>;
/// For each row of a head, each component's coefficients in turn.
pub type Coefficients = Matrix<{ COMPONENTS * OUTPUTS }>;

impl Coefficients {
    /// The head's rows in one phase.
    pub fn in_phase<const ROWS: usize>(&self, basis: &Vector) -> [Outputs; ROWS] {
        std::array::from_fn(|row| Floats(in_phase(&self.rows[row].0, basis)))
    }

    /// Takes in the gradient of those rows.
    pub fn add_gradient(&mut self, basis: &Vector, of_rows: &[Outputs]) {
        for (gradient, of_row) in self.gradient.iter_mut().zip(of_rows) {
            for (gradient, times) in gradient.0.chunks_mut(OUTPUTS).zip(basis) {
                (gradient.iter_mut().zip(of_row.0)).for_each(|(sum, it)| *sum += it * times);
            }
        }
    }
}

/// The sum of the outputs that count, and a 1 for each of those.
#[inline(always)]
pub fn count(outputs: &Outputs) -> (f32, Outputs) {
    let (mut counted, mut terms) = (Outputs::ZERO, [0.0; OUTPUTS]);
    for (unit, &value) in outputs.0.iter().enumerate() {
        let counts = (unit == 0) | ((value > 0.0) == (unit < OUTPUTS / 2));
        counted.0[unit] = counts as u8 as f32;
        terms[unit] = value * counted.0[unit];
    }
    (terms.iter().sum(), counted)
}

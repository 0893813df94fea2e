//! Weights that change smoothly as a game goes on: coefficients, times a phase's basis.

use super::gates::OUTPUTS;
use super::generator::add_row;

/// The number of coefficients that make a weight in every phase.
pub const COMPONENTS: usize = 8;
pub type Vector = [f32; COMPONENTS];

/// What each coefficient is multiplied by. `t` runs from -1 to 1 over a game, and `side` is
/// 1 or -1 for two sorts of position.
pub fn polynomials(t: f32, side: f32) -> Vector {
    // Legendre's polynomials, and the first three again for the side.
    let square = t * t;
    let second = 1.5 * square - 0.5;
    [
        1.0,
        t,
        second,
        t * (2.5 * square - 1.5),
        (4.375 * square - 3.75) * square + 0.375,
        side,
        side * t,
        side * second,
    ]
}

/// One row of a head in one phase, from the row's coefficients.
pub fn in_phase(coefficients: &[f32], basis: &Vector) -> [f32; OUTPUTS] {
    let mut weights = [0.0; OUTPUTS];
    for (coefficients, &times) in coefficients.chunks(OUTPUTS).zip(basis) {
        add_row(&mut weights, coefficients, times);
    }
    weights
}
